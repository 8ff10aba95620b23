foreach name : ['declaring', 'authoring', 'variants', 'memory_and_chance', 'steering_and_forage', 'ants',
                'phases_and_escape']
  python_tests += {'assignment-' + name: files('test_@0@.py'.format(name))}
endforeach
