python_tests += {'manual': files('test_manual.py')}
