# A released bundle has only what the judges need.
generate_sources = fs.exists('generate.c') ? ['generate.c'] : []

generate_library = static_library('generate', generate_sources, 'ways.c', dependencies: sim_dep)
portable_libraries += generate_library
generate_dep = declare_dependency(link_with: generate_library, dependencies: sim_dep)
