pages_sources = files(
  'bulk.c', 'columns.c', 'handback.c', 'index.c', 'marking.c', 'page.c', 'similar.c', 'stories.c',
)

install_data(
  'comment.xsl', 'course.xsl', 'films.js', 'filter.js', 'index.js', 'index.xsl', 'marking.js',
  'marking.xsl', 'pair.js', 'pair.xsl',
  install_dir: data_dir / 'grader/course/pages')
