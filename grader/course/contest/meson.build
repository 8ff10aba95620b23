league_needs = [contest_dep, course_dep]
league_dep = declare_dependency(
  link_with: static_library('league',
    'aliases.c', 'contest.c', 'entries.c', 'page.c', 'scorebook.c', 'shows.c', 'standings.c',
    dependencies: league_needs),
  dependencies: league_needs,
)
instructor_deps += league_dep

install_data('page.js', 'page.xsl', install_dir: data_dir / 'grader/course/contest')
