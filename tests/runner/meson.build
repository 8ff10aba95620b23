foreach name : ['compiling', 'running', 'faults', 'guards']
  c_tests += {'runner-' + name: [files(name + '.c', 'kit.c'), brain_dep]}
endforeach
c_tests += {'runner-replies': [files('replies.c', 'fuzz_reply.c', 'kit.c'), brain_dep]}
python_tests += {'runner-processes': files('test_processes.py')}
python_tests += {'runner-failures': files('test_failures.py')}
