c_tests += {'trace-same': [files('same.c'), [trace_dep, brain_dep, assignment_folder_dep]]}
python_tests += {'trace-command': files('test_command.py')}
