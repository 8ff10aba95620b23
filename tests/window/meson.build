python_tests += {'window-command': files('test_command.py')}

if is_variable('gtk') and gtk.found()
  shared_module('probe', 'probe.c', name_prefix: '', name_suffix: 'so',
    dependencies: [gtk, glib, dependency('json-glib-1.0', include_type: 'system')])
  c_tests += {
    'window-rewind': [files('rewind.c', 'rig.c'), session_dep],
    'window-editing': [files('editing.c', 'rig.c'), session_dep],
  }
  python_tests += {
    'window-debugging': files('test_debugging.py'),
    'window-building': files('test_building.py'),
    'window-code-check': files('test_code_check.py'),
    'window-trace': files('test_trace.py'),
    'window-showing': files('test_showing.py'),
  }
endif
