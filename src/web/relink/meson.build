# Not a part of flockwork's own build: ./pack puts it in the page's source/relink.tar.gz.
project('relink', 'c', default_options: ['c_std=gnu11'])
add_project_arguments('-D_GNU_SOURCE', language: 'c')

fs = import('fs')
subdir('libraries')
foreach name : ['world', 'checker']
  executable(name, objects: name + '.o', dependencies: [glib, libxml, libxslt],
    link_args: ['-mexec-model=reactor', '-Wl,--strip-all'], name_suffix: 'wasm')
endforeach
