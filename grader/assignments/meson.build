install_subdir('../assignments', install_dir: data_dir / 'grader')

# The default assignment's two reference brains come ready-made, so they need neither a compiler nor
# the cache, and a platform's grader can do without their source.
solution = fs.read('default').strip() / 'solution/flocker.c'
if not fs.exists(solution)
  subdir_done()
endif
solution_folder = fs.parent(fs.parent(solution))
solution_files = [solution, solution_folder / 'assignment.xml']
if fs.exists(solution_folder / 'solution/edits.txt')
  solution_files += solution_folder / 'solution/edits.txt'
endif
solution_with_readings = custom_target('readings',
  output: 'flocker_with_readings.c',
  command: [executable('flockwork-readings-writer', '../assignment/readings_writer.c',
    dependencies: assignment_folder_dep)],
  depend_files: solution_files,
  capture: true,
)
foreach name, defines : {'reference': [], 'reference-course': ['-DCOURSE_READING']}
  brain_helpers += shared_module(name, defines == [] ? solution : solution_with_readings,
    name_prefix: '',
    include_directories: includes,
    dependencies: math,
    c_args: [defines, confined_args, cc.get_supported_arguments(
      '-fno-semantic-interposition', '-finline-limit=400')],
    link_args: confined_args,
    override_options: confined_options,
    install: true,
    install_dir: helpers_dir,
  )
endforeach

# So does its answer key. If the assignment has been edited since, another is made when it is needed.
custom_target('default.key',
  output: 'default.key',
  command: [executable('flockwork-key-maker', '../native/key_maker.c', dependencies: grader_dep),
    '@OUTPUT@'],
  env: {'XDG_CACHE_HOME': meson.current_build_dir() / 'cache'},
  depends: brain_helpers,
  depend_files: solution_files,
  build_by_default: true,
  install: true,
  install_dir: helpers_dir,
)
