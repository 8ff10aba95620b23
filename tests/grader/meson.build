foreach name : ['causes', 'command', 'findings', 'lines', 'unseen', 'misbehaving', 'mistakes', 'rubric', 'structures', 'styles', 'unset', 'wording']
  python_tests += {'grader-' + name: files('test_@0@.py'.format(name))}
endforeach
c_tests += {'grader-work': [files('work.c'), grader_dep]}
c_tests += {'grader-diagnosis': [files('diagnosis.c', 'slips.c'), grader_dep]}
c_tests += {'grader-record': [files('record.c'), grader_dep]}
