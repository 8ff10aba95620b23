glib = dependency('gio-unix-2.0', version: '>= 2.72', include_type: 'system')
libxml = dependency('libxml-2.0', include_type: 'system')
libxslt = dependency('libxslt', include_type: 'system')

system_dep = declare_dependency(link_with: static_library('system',
  'disk.c', 'files.c', 'logfile.c', 'output.c', 'paths.c', 'progress.c', 'threads.c',
  include_directories: includes, dependencies: glib))
