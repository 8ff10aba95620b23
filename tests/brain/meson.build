foreach name : ['compiling', 'running', 'faults', 'guards']
  c_tests += {'brain-' + name: [files(name + '.c', 'kit.c'), brain_dep]}
endforeach
c_tests += {'brain-replies': [files('replies.c', 'fuzz_reply.c', 'kit.c'), brain_dep]}
python_tests += {'brain-processes': files('test_processes.py')}
