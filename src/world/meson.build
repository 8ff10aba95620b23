world_sources = files(
  'attribute.c',
  'attribute_parse.c',
  'check.c',
  'course_attributes.c',
  'declared.c',
  'fields.c',
  'kind.c',
  'landmarks.c',
  'look_attributes.c',
  'markup.c',
  'markup_tag.c',
  'option_attributes.c',
  'placement.c',
  'read.c',
  'read_agents.c',
  'read_census.c',
  'read_shipped.c',
  'read_states.c',
  'read_values.c',
  'space.c',
  'scan.c',
  'scan_tree.c',
  'scent.c',
  'schema.c',
  'state.c',
  'world.c',
  'write.c',
)

world_library = static_library('world', world_sources, dependencies: [text_dep, libxml])
portable_libraries += world_library
world_dep = declare_dependency(link_with: world_library, dependencies: [text_dep, libxml])
