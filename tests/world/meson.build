foreach name : ['read', 'log', 'write']
  c_tests += {'world-' + name: [files(name + '.c', 'expect.c'), world_dep]}
endforeach
