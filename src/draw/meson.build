draw_library = static_library('draw',
  files(
    'camera.c', 'canvas.c', 'pen.c', 'plot.c', 'svg.c', 'theme.c', 'tracks.c',
    'frame/frame.c', 'frame/scents.c', 'frame/trails.c',
    'backdrops/backdrop.c', 'backdrops/sea.c',
    'bodies/birds.c', 'bodies/bodies.c', 'bodies/fish.c', 'bodies/marks.c', 'bodies/worm.c',
    'overlays/arrow.c', 'overlays/captions.c', 'overlays/diagram.c', 'overlays/labels.c',
    'overlays/reaches.c',
  ),
  dependencies: sim_dep,
)
portable_libraries += draw_library
draw_dep = declare_dependency(link_with: draw_library, dependencies: sim_dep)
