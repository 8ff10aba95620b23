libxml_config = {
  'VERSION': '.'.join(versions['libxml2']), 'LIBXML_VERSION_NUMBER': version_numbers['libxml2'],
  'LIBXML_VERSION_EXTRA': '', 'MODULE_EXTENSION': '',
}
foreach part : '''CATALOG DEBUG DOCB FTP HTML HTTP ICONV ICU LEGACY LZMA MEM_DEBUG MODULES OUTPUT
  PATTERN PUSH READER REGEXPS RUN_DEBUG SCHEMAS SCHEMATRON THREADS THREAD_ALLOC TREE TRIO VALID
  WRITER XINCLUDE XPATH XPTR ZLIB SAX1 C14N ISO8859X'''.split()
  libxml_config += {'WITH_' + part: (part in ['HTML', 'OUTPUT', 'PUSH', 'TREE', 'XPATH']).to_int()}
endforeach
configure_file(input: sources / 'libxml2/include/libxml/xmlversion.h.in', output: 'xmlversion.h',
  configuration: libxml_config)
