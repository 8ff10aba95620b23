libarchive = dependency('libarchive', include_type: 'system')

submission_dep = declare_dependency(dependencies: [text_dep, libarchive])
