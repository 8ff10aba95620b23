foreach name : ['collisions', 'metrics', 'recordings', 'rules', 'sensing']
  c_tests += {'sim-' + name: [files(name + '.c'), sim_dep]}
endforeach
c_tests += {'sim-acting': [files('acting.c'), runner_dep]}
python_tests += {'sim-hashes': files('test_hashes.py')}
