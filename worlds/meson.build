foreach folder : ['course', 'demo', 'lecture', 'samples', 'scenes']
  if fs.is_dir(folder)
    install_subdir(folder, install_dir: data_dir / 'worlds')
  endif
endforeach
