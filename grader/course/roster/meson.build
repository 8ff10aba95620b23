roster_sources = files('gradebook.c', 'match.c', 'people.c', 'teams.c')
