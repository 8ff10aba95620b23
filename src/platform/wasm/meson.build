subdir('libraries')

system_dep = declare_dependency(link_with: static_library('system', 'files.c',
  include_directories: includes, dependencies: glib))
