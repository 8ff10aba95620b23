instructor_deps += declare_dependency(
  link_with: static_library('platform', 'platform.c', dependencies: grader_dep),
  dependencies: grader_dep,
)
