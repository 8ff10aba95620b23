pages_sources = files(
  'alike.c', 'bulk.c', 'findings.c', 'handback.c', 'html.c', 'index.c', 'marking.c',
  'pairs.c', 'similar.c', 'stories.c', 'summary.c', 'tables.c',
)

install_data('index.css', 'index.js', 'marking.js',
  install_dir: data_dir / 'grader/course/pages')
