executable('baseline', 'baseline.c', c_args: '-O2', dependencies: math)
executable('frames', 'frames.c', dependencies: [brain_dep, draw_dep])
