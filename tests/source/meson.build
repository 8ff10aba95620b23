python_tests += {'source-folders': files('test_folders.py')}
