c_tests += {'extensions': [files('extensions.c'), sim_dep]}
