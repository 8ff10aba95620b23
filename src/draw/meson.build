cairo = dependency('cairo', version: '>= 1.16', include_type: 'system')
pango = dependency('pangocairo', include_type: 'system')
cgif = dependency('cgif', version: '>= 0.2', required: false, include_type: 'system')

draw_library = static_library('draw',
  files(
    'camera.c', 'canvas.c', 'export.c', 'frame.c', 'pen.c', 'pixels.c', 'plot.c', 'theme.c',
    'tracks.c', 'trails.c',
    'backdrops/backdrop.c', 'backdrops/microscope.c', 'backdrops/sea.c', 'backdrops/sea_life.c',
    'backdrops/skies.c', 'backdrops/walls.c',
    'bodies/birds.c', 'bodies/bodies.c', 'bodies/body.c', 'bodies/fish.c', 'bodies/marks.c',
    'bodies/sprites.c', 'bodies/worm.c',
    'film/film.c', 'film/gif.c', 'film/mp4.c', 'film/palette.c',
    'overlays/arrow.c', 'overlays/captions.c', 'overlays/diagram.c', 'overlays/forces.c',
    'overlays/labels.c', 'overlays/places.c', 'overlays/reaches.c',
  ),
  c_args: cgif.found() ? ['-DHAVE_CGIF'] : [],
  dependencies: [sim_dep, cairo, pango, cgif],
)

draw_dep = declare_dependency(link_with: draw_library, dependencies: [sim_dep, cairo, pango])
