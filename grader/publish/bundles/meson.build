release_needs = [author_dep, contest_dep, picture_dep]
instructor_deps += declare_dependency(
  link_with: static_library('release',
    'gallery.c', 'lecture.c', 'release.c', 'site_folder.c', 'sources.c', 'students.c', 'web.c',
    dependencies: release_needs),
  dependencies: release_needs,
)

# Bundles are made of source, so an install carries its own.
install_subdir('../../../src', install_dir: data_dir, exclude_directories: 'web/node_modules')
install_subdir('../../../grader', install_dir: data_dir)
install_data('../../../meson.build', '../../../meson_options.txt', '../../../run', install_dir: data_dir)
install_data('../../../worlds/meson.build', install_dir: data_dir / 'worlds')

# This edition holds the solutions, so it is closed to all but whoever installs it.
meson.add_install_script('sh', '-ec',
  'cd "$MESON_INSTALL_DESTDIR_PREFIX"; chmod -R go= "$@"; [ "$(id -u)" != 0 ] || [ -n "$DESTDIR" ] || chown -R "${SUDO_UID:-0}" "$@"',
  'sh', data_dir, helpers_dir)
