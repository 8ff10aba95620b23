package_needs = [base_dep, dependency('libarchive', include_type: 'system')]
package_dep = declare_dependency(
  link_with: static_library('package', 'file_set.c', dependencies: package_needs),
  dependencies: package_needs,
)

install_data('../../student/README.md', '../../student/compile_flags.txt', '../../student/flocker.h',
  install_dir: data_dir / 'student')
if fs.is_dir('../../student/images')
  install_subdir('../../student/images', install_dir: data_dir / 'student')
endif

install_data('../../LICENSE', install_dir: data_dir)
install_subdir('../../docs', install_dir: data_dir)
# A platform's grader has no README.
if fs.exists('../../README.md')
  install_data('../../README.md', install_dir: data_dir)
endif
