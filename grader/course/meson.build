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

subdir('import')
subdir('pages')
subdir('roster')
subdir('term')

course_dep = declare_dependency(
  link_with: static_library('course',
    'classroom.c', 'films.c', 'fingerprint.c', 'folder.c', 'inputs.c', 'issued.c', 'options.c',
    'outcome.c', 'pool.c', 'prints.c', 'result.c', 'result_make.c', 'roster.c', 'similar.c',
    'added.c', 'workers.c',
    import_sources, pages_sources, roster_sources, term_sources, source_digest,
    dependencies: course_needs),
  dependencies: course_needs,
)
instructor_deps += course_dep
