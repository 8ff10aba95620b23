project('flockwork', 'c',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

fs = import('fs')
cc = meson.get_compiler('c')

# A fused multiply-add rounds differently, and runs must be the same on every processor.
add_project_arguments('-ffp-contract=off', '-fno-math-errno', '-D_GNU_SOURCE', language: 'c')
# Whole-number constants are enums here, and it is no fault to multiply one by a double.
add_project_arguments('-Wconversion', cc.get_supported_arguments('-Wno-enum-float-conversion'),
  language: 'c')

math = cc.find_library('m', required: false)
includes = include_directories('.', 'src', 'student')

# Each gives `glib`, `libxml`, `libxslt`, and `system_dep`, which holds the files.
wasm = host_machine.cpu_family() == 'wasm32'
subdir(wasm ? 'src/platform/wasm' : 'src/platform/posix')

# The portable part. Each folder adds to this list, and tests/portable links it with nothing else.
portable_libraries = []
subdir('src/base')
subdir('src/text')
subdir('src/template')
subdir('src/world')
subdir('src/sim')
subdir('src/generate')
subdir('src/draw')
subdir('src/runner')
subdir('src/source')
subdir('src/trace')
if not wasm
  csv = cc.find_library('csv', has_headers: 'csv.h')
  subdir('src/picture')
  subdir('src/sheet')
  subdir('src/sweep')
  subdir('src/package')
endif
subdir('grader/assignment')
subdir('grader/judges')
subdir('grader')

if wasm
  portable_dep = declare_dependency(link_with: portable_libraries,
    dependencies: [base_dep, libxml, libxslt])
  foreach folder : ['src/session', 'src/web', 'tests/portable']
    if fs.exists(folder / 'meson.build')
      subdir(folder)
    endif
  endforeach
  subdir_done()
endif

subdir('grader/assignments')
subdir('grader/publish/handout')

# The students' bundle leaves out what only an instructor needs, and a platform's has no window.
instructor_deps = []
foreach folder : [
  'grader/course', 'grader/course/contest', 'grader/publish/autograder', 'grader/publish/bundles',
  'src/session', 'src/window',
]
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach

subdir('worlds')
subdir('src/cli')

if get_option('tests') and fs.is_dir('tests')
  subdir('tests')
endif
