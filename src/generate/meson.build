# A released bundle has only what the judges need.
generate_sources = fs.exists('generate.c') ? ['generate.c', 'rocks.c'] : []

generate_dep = declare_dependency(
  link_with: static_library('generate', generate_sources, 'ways.c', dependencies: sim_dep),
  dependencies: sim_dep,
)
