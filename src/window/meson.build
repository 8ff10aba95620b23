gtk = dependency('gtk+-3.0', version: '>= 3.22', required: get_option('view'),
  include_type: 'system')

if not gtk.found()
  subdir_done()
endif

# Generated code is not held to our warnings.
resources = static_library('resources',
  import('gnome').compile_resources('resources', 'resources.xml'),
  c_args: '-w', dependencies: glib)

executable('flockwork-view',
  'actions.c', 'banner.c', 'canvas.c', 'check.c', 'code_check.c', 'console.c', 'editor.c',
  'export.c', 'files.c', 'ghost.c', 'header.c', 'main.c', 'own_actions.c', 'plots.c', 'tools.c',
  'trace.c', 'transport.c', 'view.c', 'why.c', 'widgets.c',
  link_whole: resources, dependencies: [session_dep, grader_dep, gtk],
  install: true, install_dir: helpers_dir)

install_data('flockwork.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
install_data('org.flockwork.Flockwork.desktop', install_dir: get_option('datadir') / 'applications')
