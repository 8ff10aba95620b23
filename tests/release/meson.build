foreach name : ['handin', 'release', 'students', 'platforms', 'safe_defaults']
  python_tests += {'release-' + name: files('test_@0@.py'.format(name))}
endforeach
c_tests += {'release-site': [files('site_folder.c'), instructor_deps]}
