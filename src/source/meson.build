source_library = static_library('source', 'changed.c', 'code.c', 'copy.c', 'read_expression.c',
  'layout.c', 'uses.c',
  dependencies: runner_dep)
portable_libraries += source_library
source_dep = declare_dependency(link_with: source_library, dependencies: runner_dep)
