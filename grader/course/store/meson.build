store_sources = files(
  'films.c', 'fingerprint.c', 'folder.c', 'prints.c', 'result.c', 'result_make.c', 'workers.c',
)
