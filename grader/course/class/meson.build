class_sources = files('added.c', 'classroom.c', 'inputs.c', 'options.c', 'outcome.c', 'pool.c')
