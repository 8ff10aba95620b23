libxslt_config = {
  'VERSION': '.'.join(versions['libxslt']), 'LIBXSLT_VERSION_NUMBER': version_numbers['libxslt'],
  'LIBXSLT_VERSION_EXTRA': '', 'LIBXSLT_DEFAULT_PLUGINS_PATH': '',
}
foreach part : 'DEBUGGER MEM_DEBUG MODULES PROFILER TRIO XSLT_DEBUG'.split()
  libxslt_config += {'WITH_' + part: 0}
endforeach
configure_file(input: sources / 'libxslt/libxslt/xsltconfig.h.in', output: 'xsltconfig.h',
  configuration: libxslt_config)
