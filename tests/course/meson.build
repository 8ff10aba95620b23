executable('show-submission', 'show_submission.c', dependencies: [submission_dep, assignment_folder_dep])

foreach name : [
  'submission', 'class', 'fingerprint', 'sheets', 'downloads', 'pages', 'term', 'policy',
  'feedback', 'old_files', 'store', 'odd_exports',
]
  python_tests += {'course-' + name: files('test_@0@.py'.format(name))}
endforeach
