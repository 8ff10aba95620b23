# All of the portable part, called or not, with files in memory and only GLib's core, libxml2
# and libxslt.
# So a call to anything else fails to link.
portable_objects = []
foreach library : portable_libraries
  portable_objects += library.extract_all_objects(recursive: false)
endforeach
executable('hashes', 'hashes.c', '../support/reference.c',
  '../../grader/assignments/flocking/solution/flocker.c', '../../src/platform/wasm/files.c',
  objects: portable_objects,
  c_args: '-DTHE_MIND=support_reference',
  include_directories: [includes, include_directories('..')],
  dependencies: [wasm ? glib : dependency('glib-2.0', include_type: 'system'), libxml, libxslt,
    math],
  link_args: wasm ? '-Wl,--export-dynamic' : [])

if not wasm
  python_tests += {'portable': files('test_portable.py')}
endif
