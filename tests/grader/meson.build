foreach name : ['command', 'misbehaving', 'mistakes', 'rubric']
  python_tests += {'grader-' + name: files('test_@0@.py'.format(name))}
endforeach
