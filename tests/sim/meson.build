foreach name : ['recordings']
  c_tests += {'sim-' + name: [files(name + '.c'), sim_dep]}
endforeach
