world_sources = files(
  'attribute.c',
  'attribute_rows.c',
  'check.c',
  'declared.c',
  'fields.c',
  'kind.c',
  'landmarks.c',
  'markup.c',
  'markup_tag.c',
  'placement.c',
  'read.c',
  'read_census.c',
  'read_elements.c',
  'read_shipped.c',
  'read_values.c',
  'slide.c',
  'space.c',
  'scan.c',
  'scan_tree.c',
  'scent.c',
  'schema.c',
  'state.c',
  'world.c',
  'write.c',
)

world_library = static_library('world', world_sources, dependencies: template_dep)
portable_libraries += world_library
world_dep = declare_dependency(link_with: world_library, dependencies: template_dep)

install_data('reference.xsl', 'xsd.xsl', install_dir: data_dir / 'src/world')
