text_dep = declare_dependency(
  link_with: static_library('text', 'text.c', 'values.c', dependencies: base_dep),
  dependencies: base_dep,
)
