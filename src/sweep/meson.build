sweep_dep = declare_dependency(
  link_with: static_library('sweep', 'design.c', 'plot.c', 'results.c', 'sweep.c',
    dependencies: [brain_dep, draw_dep]),
  dependencies: [brain_dep, draw_dep],
)
