author_needs = [grader_dep, package_dep, dependency('md4c-html', include_type: 'system')]
author_dep = declare_dependency(
  link_with: static_library('author',
    'blind_spots.c', 'handout.c', 'leaks.c', 'readme.c', 'readme_html.c', 'review.c',
    dependencies: author_needs),
  dependencies: author_needs,
)

install_data('readme.css', 'readme.xsl', install_dir: data_dir / 'grader/publish/handout')
