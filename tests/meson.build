# Each folder's meson.build adds to these two:
#   c_tests += {'NAME': [files('NAME.c'), DEPENDENCY]}
#   python_tests += {'NAME': files('test_NAME.py')}
c_tests = {}
python_tests = {}

support_libraries = [static_library('support', 'support/support.c', dependencies: sim_dep)]
foreach mind, defines : {'support_reference': [], 'support_reference_course': ['-DCOURSE_READING']}
  foreach function : ['deliberate', 'clearance_force', 'separation_force', 'alignment_force',
    'centering_force', 'following_force']
    defines += '-D@0@=@1@_@0@'.format(function, mind)
  endforeach
  support_libraries += static_library(mind, 'support/reference.c', solution_with_readings,
    c_args: [defines, '-DTHE_MIND=' + mind], dependencies: sim_dep)
endforeach
support_dep = declare_dependency(
  link_with: support_libraries,
  include_directories: include_directories('.'),
  dependencies: sim_dep,
)

foreach folder : [
  'world', 'reading', 'sim', 'portable', 'property', 'cli', 'runner', 'draw', 'window', 'scenes', 'judges',
  'extensions', 'generate', 'student', 'assignment', 'grader', 'course', 'release', 'install', 'manual',
  'contest', 'source', 'trace', 'web', 'fuzz', 'bench',
]
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach

test_env = environment({
  'FLOCKWORK_BUILD': meson.project_build_root(),
  'XDG_CACHE_HOME': meson.project_build_root() / 'test-cache',
  'XDG_DATA_HOME': meson.project_build_root() / 'test-data',
  'PYTHONPATH': meson.current_source_dir() / 'support',
  'PYTHONDONTWRITEBYTECODE': '1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
    meson.current_source_dir() / 'support/leaks.supp'),
})

foreach name, parts : c_tests
  program = executable('test-' + name, parts[0], dependencies: [support_dep, parts[1]])
  test(name, program, env: test_env, protocol: 'tap', timeout: 1200)
endforeach

python = find_program('python3', required: false)
if python.found()
  foreach name, script : python_tests
    test(name, python, args: [files('support/tap.py'), script], env: test_env, protocol: 'tap',
      timeout: 1800)
  endforeach
endif
