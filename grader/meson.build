checking_library = static_library('checking',
  'key/chart.c', 'key/compose.c', 'key/dependence.c', 'key/invent.c', 'key/key.c',
  'key/edges.c', 'key/episode.c', 'key/episodes_make.c', 'key/explore.c', 'key/shares.c',
  'key/key_make.c', 'key/probe.c', 'key/rule.c', 'key/sample.c', 'key/solution.c',
  'key/study.c', 'key/survey.c', 'key/turn.c',

  'check/check.c', 'check/combining.c', 'check/deliberate.c', 'check/direction.c',
  'check/extensions.c', 'check/finding.c', 'check/force.c', 'check/blame.c', 'check/turns.c',
  'check/explain.c', 'check/colors.c', 'check/weight.c', 'check/when.c',

  'check/chance.c', 'check/episode_words.c', 'check/episodes.c', 'check/memory.c',

  'check/prober.c', 'grade/grade.c', 'grade/grade_code.c', 'grade/second_try.c',

  'slips/causes.c', 'slips/edit_words.c', 'slips/edits.c', 'slips/lines.c', 'slips/search.c',
  'slips/trial.c',

  'evidence/example.c', 'evidence/figures.c',

  'record/record.c', 'record/result.c', 'report/html.c', 'report/text.c',

  'rubric/rubric.c', 'rubric/rubric_write.c',
  dependencies: [source_dep, judges_dep, runner_dep, template_dep])
portable_libraries += checking_library
if wasm
  subdir('arena')
  subdir_done()
endif

subdir('submission')
json_glib = dependency('json-glib-1.0', include_type: 'system')
grader_needs = [assignment_folder_dep, judges_dep, submission_dep, template_dep, json_glib]
grader_dep = declare_dependency(
  link_with: [checking_library, static_library('grader',
    'native/grade_submission.c', 'native/grader.c', 'native/save_examples.c',
    'report/json.c', 'rubric/kept_seed.c', 'rubric/policy.c',
    dependencies: grader_needs)],
  dependencies: grader_needs,
)

install_data('report/report.xsl', install_dir: data_dir / 'grader/report')

subdir('arena')
