instructor_deps += declare_dependency(
  link_with: static_library('platform', 'platform.c', dependencies: author_dep),
  dependencies: author_dep,
)
