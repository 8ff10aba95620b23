cgif = dependency('cgif', version: '>= 0.2', required: false, include_type: 'system')
picture_needs = [
  draw_dep,
  dependency('cairo', version: '>= 1.16', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
]

picture_dep = declare_dependency(
  link_with: static_library('picture',
    'export.c', 'gif.c', 'mp4.c', 'pen.c', 'pixels.c',
    c_args: cgif.found() ? ['-DHAVE_CGIF'] : [], dependencies: [picture_needs, cgif]),
  dependencies: picture_needs,
)
