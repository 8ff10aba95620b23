term_sources = files(
  'additions.c', 'changes.c', 'grants.c', 'history.c', 'lateness.c', 'marks.c', 'marks_file.c',
  'returned.c', 'stale.c', 'variants.c',
)
