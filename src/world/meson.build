libxml = dependency('libxml-2.0', include_type: 'system')

world_sources = files(
  'attribute.c',
  'check.c',
  'course_attributes.c',
  'kind.c',
  'landmarks.c',
  'look_attributes.c',
  'option_attributes.c',
  'placement.c',
  'read.c',
  'read_agents.c',
  'read_shipped.c',
  'read_states.c',
  'read_values.c',
  'read_xml.c',
  'space.c',
  'state.c',
  'world.c',
  'write.c',
  'write_logfile.c',
)

world_dep = declare_dependency(
  link_with: static_library('world', world_sources, dependencies: [text_dep, libxml]),
  dependencies: [text_dep, libxml],
)
