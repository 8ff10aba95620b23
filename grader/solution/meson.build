# The two reference brains come ready-made, so they need neither a compiler nor the cache.
foreach name, defines : {'reference': [], 'reference-course': ['-DCOURSE_READING']}
  brain_helpers += shared_module(name, 'flocker.c',
    name_prefix: '',
    include_directories: includes,
    dependencies: math,
    c_args: [defines, confined_args, cc.get_supported_arguments(
      '-fno-semantic-interposition', '-finline-limit=400')],
    link_args: confined_args,
    override_options: confined_options,
    install: true,
    install_dir: helpers_dir,
  )
endforeach

# For `grade --self-check`.
install_data('flocker.c', install_dir: data_dir / 'grader/solution')
