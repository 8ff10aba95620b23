judges_dep = declare_dependency(
  link_with: static_library('judges',
    'copies.c', 'evidence.c', 'history.c', 'judges.c', 'split.c', 'split_report.c',
    'story.c', 'stuck.c', 'trial.c',
    dependencies: [generate_dep, draw_dep]),
  dependencies: [generate_dep, draw_dep],
)
