libxml = dependency('libxml-2.0', include_type: 'system')
text_libraries = [base_dep, libxml, dependency('libarchive', include_type: 'system')]

text_sources = files(
  'decode.c',
  'document.c',
  'encoding.c',
  'rtf.c',
  'text.c',
  'typography.c',
  'values.c',
)

text_dep = declare_dependency(
  link_with: static_library('text', text_sources, dependencies: text_libraries),
  dependencies: text_libraries,
)
