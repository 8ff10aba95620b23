arena_library = static_library('arena', 'arena.c', 'match.c', 'replay.c', 'sparring.c',
  dependencies: [judges_dep, runner_dep])
portable_libraries += arena_library
if wasm
  subdir_done()
endif

contest_dep = declare_dependency(
  link_with: [arena_library, static_library('contest', 'contestant_file.c', dependencies: grader_dep)],
  dependencies: grader_dep,
)

install_data('arenas/lights.xml', 'arenas/prey.xml', install_dir: data_dir / 'grader/arena/arenas')
install_data('staff/expert.c', 'staff/novice.c', 'staff/regular.c', 'staff/search.h',
  install_dir: data_dir / 'grader/arena/staff')

# flockwork compiles them as brains. This is for the warnings and for clang-tidy.
static_library('staff', 'staff/expert.c', 'staff/novice.c', 'staff/regular.c',
  include_directories: includes)
