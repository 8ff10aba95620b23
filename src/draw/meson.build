pango = dependency('pangocairo', include_type: 'system')
draw_dep = declare_dependency(dependencies: [sim_dep, pango])
