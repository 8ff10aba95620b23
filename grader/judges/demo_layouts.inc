static const Layout demo_layouts[] = {{{"split", NULL, false}, false, NULL, 0}};
