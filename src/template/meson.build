template_library = static_library('template', 'data.c', 'template.c',
  dependencies: [text_dep, libxml, libxslt])
portable_libraries += template_library
template_dep = declare_dependency(link_with: template_library,
  dependencies: [text_dep, libxml, libxslt])

install_data('page.xsl', 'style.css', install_dir: data_dir / 'src/template')
