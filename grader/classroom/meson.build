classroom_needs = [
  grader_dep, submission_dep, brain_dep, draw_dep,
  dependency('yaml-0.1', include_type: 'system'), cc.find_library('csv', has_headers: 'csv.h'),
]

classroom_dep = declare_dependency(
  link_with: static_library('classroom',
    'classroom.c', 'export.c', 'folder.c', 'gradebook.c', 'handback.c', 'index.c', 'listing.c',
    'marks.c', 'metadata.c', 'options.c', 'pool.c', 'result.c', 'roster.c', 'sheet.c',
    'similar.c', 'story.c', 'tables.c',
    dependencies: classroom_needs),
  dependencies: classroom_needs,
)
instructor_deps += classroom_dep

install_data('index.css', 'index.js', install_dir: data_dir / 'grader/classroom')
