executable('show-submission', 'show_submission.c', dependencies: [submission_dep, assignment_folder_dep])

foreach name : [
  'submission', 'class', 'fingerprint', 'sheets', 'downloads', 'pages', 'term', 'policy',
  'feedback', 'old_files', 'store', 'odd_exports',
]
  python_tests += {'course-' + name: files('test_@0@.py'.format(name))}
endforeach

node = find_program('node', required: false)
if node.found() and get_option('b_sanitize') == 'none'
  test('course-browser', node, args: ['--test-reporter=tap', files('test_browser.mjs')],
    protocol: 'tap', timeout: 1800,
    env: {
      'FLOCKWORK_BUILD': meson.project_build_root(),
      'XDG_CACHE_HOME': meson.project_build_root() / 'test-cache',
    })
endif
