roster_sources = files('gradebook.c', 'match.c', 'people.c', 'roster.c', 'score.c', 'teams.c')
