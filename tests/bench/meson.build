executable('baseline', 'baseline.c', c_args: '-O2', dependencies: math)
