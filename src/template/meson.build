has_xslt = is_variable('libxslt')
libxslt = get_variable('libxslt', libxml)
template_library = static_library('template', 'data.c', has_xslt ? 'template.c' : [],
  dependencies: [text_dep, libxml, libxslt])
portable_libraries += template_library
template_dep = declare_dependency(link_with: template_library,
  dependencies: [text_dep, libxml, libxslt])

install_data('page.xsl', 'style.css', install_dir: data_dir / 'src/template')
