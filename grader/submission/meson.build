libarchive = dependency('libarchive', include_type: 'system')
submission_needs = [assignment_dep, text_dep, libarchive]

submission_dep = declare_dependency(
  link_with: static_library('submission',
    'absence.c', 'asked.c', 'choose.c', 'gather.c', 'names.c', 'packed.c', 'stage.c', 'submission.c',
    dependencies: submission_needs),
  dependencies: submission_needs,
)
