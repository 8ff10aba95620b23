libxml = dependency('libxml-2.0', include_type: 'system')
world_dep = declare_dependency(dependencies: [text_dep, libxml])
