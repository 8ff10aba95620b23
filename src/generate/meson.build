generate_dep = declare_dependency(
  link_with: static_library('generate', 'generate.c', 'rocks.c', 'ways.c', dependencies: sim_dep),
  dependencies: sim_dep,
)
