import_sources = files(
  'doubt.c', 'export.c', 'layout.c', 'listing.c', 'metadata.c', 'piece.c', 'preview.c', 'receipt.c',
  'levels.c', 'top.c', 'written_time.c',
)
