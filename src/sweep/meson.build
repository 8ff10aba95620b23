sweep_needs = [brain_dep, picture_dep, sheet_dep]

sweep_dep = declare_dependency(
  link_with: static_library('sweep',
    'merge.c', 'plot.c', 'results.c', 'sweep.c', 'table.c',
    dependencies: sweep_needs),
  dependencies: sweep_needs,
)
