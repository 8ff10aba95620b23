python_tests += {'student': files('test_kit.py')}
