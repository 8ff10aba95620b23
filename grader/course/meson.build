course_needs = [
  grader_dep, submission_dep, brain_dep, draw_dep,
  dependency('yaml-0.1', include_type: 'system'), sheet_dep,
]

source_digest = custom_target('source_digest.h',
  output: 'source_digest.h',
  depfile: 'source_digest.d',
  command: [find_program('python3'), files('source_digest.py'), meson.project_source_root(),
    '@OUTPUT@', '@DEPFILE@'],
)

subdir('class')
subdir('import')
subdir('pages')
subdir('roster')
subdir('store')
subdir('term')

course_dep = declare_dependency(
  link_with: static_library('course',
    class_sources, import_sources, pages_sources, roster_sources, store_sources, term_sources,
    source_digest,
    dependencies: course_needs),
  dependencies: course_needs,
)
instructor_deps += course_dep
