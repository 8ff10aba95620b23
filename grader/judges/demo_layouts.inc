static const Layout demo_layouts[] = {{{"split", false}, NULL, NULL, 0}};
