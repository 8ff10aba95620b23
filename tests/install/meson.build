python_tests += {'install': files('test_install.py')}
