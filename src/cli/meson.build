# In the order of --help. The students' bundle leaves some of the files out.
command_names = [
  'start', 'view', 'trace', 'sim', 'render', 'validate', 'grade', 'spar', 'handin', 'generate', 'sweep',
  'new', 'class', 'contest', 'release', 'autograde', 'docs',
]

cli_sources = files('command.c', 'main.c', 'words.c')
command_list = ''
foreach name : command_names
  if fs.exists(name + '.c')
    cli_sources += files(name + '.c')
    command_list += ' COMMAND(@0@)'.format(name)
  endif
endforeach
configure_file(output: 'command_list.h', configuration: {'EACH_COMMAND(COMMAND)': command_list})

flockwork = executable('flockwork', cli_sources,
  dependencies: [
    author_dep, brain_dep, contest_dep, draw_dep, generate_dep, grader_dep, package_dep, sweep_dep,
    trace_dep, instructor_deps,
  ],
  install: true,
)

templates = files('completion.xsl', 'man_page.xsl')
install_data(templates, install_dir: data_dir / 'src/cli')

foreach topic, parts : {
  'man': ['flockwork.1', get_option('mandir') / 'man1'],
  'bash': ['flockwork.bash', get_option('datadir') / 'bash-completion/completions'],
  'xsd': ['world.xsd', data_dir],
  'assignment-xsd': ['assignment.xsd', data_dir],
}
  custom_target(parts[0],
    output: parts[0],
    command: [flockwork, 'docs', topic, '-o', '@OUTPUT@'],
    depend_files: templates,
    install: true,
    install_dir: parts[1],
    install_mode: 'rw-r--r--',
  )
endforeach
