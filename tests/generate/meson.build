foreach name : ['ways', 'worlds']
  c_tests += {'generate-' + name: [files(name + '.c'), generate_dep]}
endforeach
python_tests += {'generate-command': files('test_command.py')}
