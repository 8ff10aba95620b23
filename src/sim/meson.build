sim_dep = declare_dependency(dependencies: world_dep)
