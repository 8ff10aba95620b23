import_sources = files(
  'doubt.c', 'layout.c', 'levels.c', 'listing.c', 'metadata.c', 'piece.c', 'written_time.c',
)
