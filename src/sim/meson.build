# The host process builds these itself.
sense_sources = files(
  'sense/cells.c',
  'sense/portable.c',
  'sense/sense.c',
  'sense/vector_128.c',
  'sense/vector_256.c',
  'sense/vector_512.c',
)

sim_sources = files(
  'collide.c',
  'feel.c',
  'grid.c',
  'kinds/bird.c',
  'kinds/fish.c',
  'kinds/kinds.c',
  'kinds/reynolds.c',
  'kinds/steering.c',
  'metrics.c',
  'options/edit.c',
  'options/flow.c',
  'options/life.c',
  'options/move.c',
  'plan.c',
  'step/step.c',
)

sim_library = static_library('sim', sense_sources, sim_sources, dependencies: world_dep)
portable_libraries += sim_library
sim_dep = declare_dependency(link_with: sim_library, dependencies: world_dep)
