class_sources = files('classroom.c', 'inputs.c', 'outcome.c', 'pool.c')
