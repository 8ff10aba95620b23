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

# An author's measures are compiled with this header, also where our source is not at hand.
measure_text = configuration_data()
measure_text.set_quoted('MEASURE_H_TEXT', fs.read('measure.h').replace('\n', '\\n'))
configure_file(output: 'measure_text.h', configuration: measure_text)

judges_needs = [assignment_dep, generate_dep, draw_dep]
judges_library = static_library('judges',
  'copies.c', 'goals.c', 'judges.c', 'meter.c', 'split.c', 'story.c', 'stuck.c', 'verdict.c',
  'world_run.c',
  dependencies: judges_needs)
portable_libraries += judges_library
judges_dep = declare_dependency(link_with: judges_library, dependencies: judges_needs)
