judges_dep = declare_dependency(dependencies: [brain_dep, draw_dep])
