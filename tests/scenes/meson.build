run_dep = declare_dependency(
  link_with: static_library('scene-run', 'run.c', dependencies: support_dep),
)

foreach name : [
  'birds', 'edits', 'fish', 'life', 'nematodes', 'placement', 'records', 'space', 'stars',
]
  c_tests += {'scenes-' + name: [files(name + '.c'), run_dep]}
endforeach

python_tests += {'scenes-commands': files('test_commands.py')}
