term_sources = files(
  'additions.c', 'changes.c', 'decisions.c', 'grants.c', 'history.c', 'lateness.c', 'markers.c', 'marks.c',
  'marks_file.c', 'returned.c', 'issued.c', 'stale.c', 'variants.c',
)
