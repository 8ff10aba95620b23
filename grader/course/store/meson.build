store_sources = files('folder.c', 'intern.c', 'store.c', 'store_grade.c', 'workers.c')
