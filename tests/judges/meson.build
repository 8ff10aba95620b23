foreach name : ['split', 'stuck', 'panel', 'copies']
  c_tests += {'judges-' + name: [files(name + '.c', 'sketch.c'), judges_dep]}
endforeach
python_tests += {'judges-layouts': files('test_layouts.py')}
