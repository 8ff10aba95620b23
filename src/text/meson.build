text_sources = files('decode.c', 'read.c', 'text.c', 'typography.c', 'values.c')
text_library = static_library('text', text_sources, dependencies: base_dep)
portable_libraries += text_library
text_dep = declare_dependency(link_with: text_library, dependencies: base_dep)

# The documents of word processors.
if not wasm
  text_file_libraries = [text_dep, libxml, dependency('libarchive', include_type: 'system')]
  text_dep = declare_dependency(
    link_with: static_library('text_file', 'document.c', 'rtf.c',
      dependencies: text_file_libraries),
    dependencies: text_file_libraries,
  )
endif
