contest_dep = declare_dependency(
  link_with: static_library('contest', 'arena.c', 'contestant.c', 'match.c', 'replay.c',
    dependencies: grader_dep),
  dependencies: grader_dep,
)

install_data('arenas/lights.xml', 'arenas/prey.xml', install_dir: data_dir / 'grader/arena/arenas')
install_data('staff/expert.c', 'staff/novice.c', 'staff/regular.c', 'staff/search.h',
  install_dir: data_dir / 'grader/arena/staff')

# flockwork compiles them as brains. This is for the warnings and for clang-tidy.
static_library('staff', 'staff/expert.c', 'staff/novice.c', 'staff/regular.c',
  include_directories: includes)
