# A copy for students has no demo worlds, and the page must not hold them either.
demo_rows = []
foreach name : ['colors', 'scatter', 'split', 'story', 'stuck']
  demo = meson.project_source_root() / 'worlds/demo' / name + '.xml'
  if fs.exists(demo) and not wasm
    text = fs.read(demo).replace('\\', '\\\\').replace('"', '\\"').replace('\r', '').replace('\n', ' ')
    demo_rows += '{"@0@", "@1@", false},'.format(name, text)
  endif
endforeach
configure_file(input: 'demo_worlds.inc', output: 'demo_worlds.h',
  configuration: {'ROWS': '\n'.join(demo_rows)})

judges_needs = [assignment_dep, generate_dep, draw_dep]
judges_library = static_library('judges',
  'copies.c', 'evidence.c', 'judges.c', 'path_log.c', 'split.c', 'split_report.c', 'story.c',
  'stuck.c', 'trials.c', 'verdict.c', 'world_run.c',
  dependencies: judges_needs)
portable_libraries += judges_library
judges_dep = declare_dependency(link_with: judges_library, dependencies: judges_needs)
