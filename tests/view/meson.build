if is_variable('session_dep')
  shared_module('probe', 'probe.c', name_prefix: '', name_suffix: 'so',
    dependencies: [gtk, glib, dependency('json-glib-1.0', include_type: 'system')])
endif
