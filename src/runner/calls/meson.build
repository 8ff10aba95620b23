# The host process builds these itself.
serve_sources = files('serve.c', 'step_log.c', 'taps.c', '../../world/fields.c') + sense_sources

calls_library = static_library('calls',
  'answers.c', 'explain.c', 'request.c', 'serve.c', 'step_log.c', 'taps.c',
  dependencies: sim_dep)
portable_libraries += calls_library
calls_dep = declare_dependency(link_with: calls_library, dependencies: sim_dep)
