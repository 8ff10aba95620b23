roster_sources = files(
  'export.c', 'gradebook.c', 'keys.c', 'match.c', 'people.c', 'preview.c', 'roster.c', 'score.c',
  'teams.c',
)
