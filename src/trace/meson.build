trace_library = static_library('trace', 'facts.c', 'marks.c', 'record.c', dependencies: source_dep)
portable_libraries += trace_library
trace_dep = declare_dependency(link_with: trace_library, dependencies: source_dep)
