foreach name : ['handin', 'release', 'students', 'platforms']
  python_tests += {'release-' + name: files('test_@0@.py'.format(name))}
endforeach
