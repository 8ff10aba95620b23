store_sources = files(
  'films.c', 'fingerprint.c', 'folder.c', 'prints.c', 'store.c', 'store_grade.c', 'workers.c',
)
