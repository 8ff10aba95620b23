c_tests += {'property': [files('property.c', 'random_world.c', '../world/expect.c'), sim_dep]}
