assignment_library = static_library('assignment',
  'assignment.c', 'edits.c', 'element.c', 'grammar.c', 'own_work.c', 'parse.c', 'stamp.c',
  'starter.c', 'variant.c',
  dependencies: sim_dep)
portable_libraries += assignment_library
assignment_dep = declare_dependency(link_with: assignment_library, dependencies: sim_dep)
if wasm
  subdir_done()
endif

assignment_folder_dep = declare_dependency(
  link_with: static_library('assignment-folder', 'folder.c',
    dependencies: [assignment_dep, brain_dep]),
  dependencies: [assignment_dep, brain_dep],
)
