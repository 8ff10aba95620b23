generate_dep = declare_dependency(
  link_with: static_library('generate', 'ways.c', dependencies: sim_dep),
  dependencies: sim_dep,
)
