foreach name : ['split', 'stuck', 'verdicts', 'copies', 'trials']
  c_tests += {'judges-' + name: [files(name + '.c', 'sketch.c'), [judges_dep, assignment_folder_dep]]}
endforeach
python_tests += {'judges-graded': files('test_graded.py')}
python_tests += {'judges-assignments': files('test_assignments.py')}
python_tests += {'judges-goals': files('test_goals.py')}
