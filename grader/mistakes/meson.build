variants_c = custom_target('variants.c',
  output: 'variants.c',
  command: [find_program('python3'), files('variants.py'), 'table', '@OUTPUT@'],
  depend_files: files('../solution/flocker.c', 'any.txt', 'clearance.txt', 'separation.txt',
    'alignment.txt', 'centering.txt', 'following.txt', 'deliberate.txt'),
)

# Hundreds of small functions that are wrong on purpose, and run once: compile them quickly.
variants = static_library('variants', variants_c,
  include_directories: includes,
  c_args: ['-w', '-g0'],
  override_options: ['optimization=0', 'b_sanitize=none'],
)

probe_maker = executable('flockwork-probe-maker',
  'maker/main.c', 'maker/answers.c', 'maker/course.c', 'maker/invent.c',
  link_with: variants,
  dependencies: probes_dep,
  install: true,
  install_dir: helpers_dir,
)
