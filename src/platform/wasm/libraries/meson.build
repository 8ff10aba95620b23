# GLib's core, PCRE2, libxml2 and libxslt from the system's source packages. Their build scripts need
# a Unix, so this configures them and picks the files. The linker drops whatever is never called.
sources = meson.project_build_root() / 'sources'
run_command('fetch', sources, check: true)
here = meson.current_build_dir()

versions = {}
version_numbers = {}
foreach name : ['glib2.0', 'libxml2', 'libxslt']
  digits = run_command('cat', sources / name + '.version', check: true).stdout().strip().split('.')
  versions += {name: digits}
  version_numbers += {name: digits[0].to_int() * 10000 + digits[1].to_int() * 100 + digits[2].to_int()}
endforeach

glib_config = {
  'GLIB_MAJOR_VERSION': 2, 'GLIB_MINOR_VERSION': versions['glib2.0'][1].to_int(),
  'GLIB_MICRO_VERSION': versions['glib2.0'][2].to_int(),
  'GLIB_HAVE_ALLOCA_H': true, 'GLIB_USING_SYSTEM_PRINTF': true, 'G_ATOMIC_LOCK_FREE': true,
  'G_HAVE_GROWING_STACK': 0, 'g_threads_impl_def': 'NONE', 'glib_extension': '',
  'glib_os': '#define G_OS_UNIX', 'glib_vacopy': '#define G_VA_COPY va_copy',
  'gint16': 'short', 'gint32': 'int', 'gint64': 'long long', 'g_pid_type': 'int',
  'glib_size_type_define': 'long', 'glib_intptr_type_define': 'long', 'glib_msize_type': 'LONG',
  'gint64_constant': '(val##LL)', 'guint64_constant': '(val##ULL)',
  'glib_gpi_cast': '(glong)', 'glib_gpui_cast': '(gulong)',
  'glib_void_p': 4, 'glib_long': 4, 'glib_size_t': 4, 'glib_ssize_t': 4,
  'glongbits': 32, 'gintbits': 32, 'gsizebits': 32,
  'g_bs_native': 'LE', 'g_bs_alien': 'BE', 'g_byte_order': 'G_LITTLE_ENDIAN',
  'g_dir_separator': '/', 'g_searchpath_separator': ':', 'g_module_suffix': 'wasm',
  'g_pollfd_format': '"%d"', 'g_pid_format': '"i"', 'gssize_modifier': '"l"',
}
foreach type : [
  ['gint16', 'gint16', 'guint16', 'h'], ['gint32', 'gint32', 'guint32', ''],
  ['gint64', 'gint64', 'guint64', 'll'], ['gsize', 'gssize', 'gsize', 'l'],
  ['gintptr', 'gintptr', 'guintptr', 'l'],
]
  glib_config += {
    type[0] + '_modifier': '"@0@"'.format(type[3]),
    type[1] + '_format': '"@0@i"'.format(type[3]),
    type[2] + '_format': '"@0@u"'.format(type[3]),
  }
endforeach
foreach unused : [
  'pollin', 'pollout', 'pollpri', 'pollhup', 'pollerr', 'pollnval', 'af_unix', 'af_inet',
  'af_inet6', 'msg_oob', 'msg_peek', 'msg_dontroute',
]
  glib_config += {'g_' + unused: 0}
endforeach
configure_file(input: sources / 'glib2.0/glib/glibconfig.h.in', output: 'glibconfig.h',
  configuration: glib_config)
configure_file(input: sources / 'pcre2/src/pcre2.h.generic', output: 'pcre2.h', copy: true)
configure_file(input: sources / 'pcre2/src/pcre2_chartables.c.dist', output: 'pcre2_chartables.c',
  copy: true)
subdir('libxml')
subdir('libxslt')

picked = {}
foreach prefix, names : {
  'glib2.0/glib/g': '''arcbox base64 bytes charset checksum convert environ error fileutils hash
    hmac markup mem pattern primes printf qsort quark rcbox refcount regex shell strfuncs
    string stringchunk strvbuilder unidecomp uniprop utf8 utils''',
  'glib2.0/glib/': 'garray glist gqueue gslist',
  'pcre2/src/pcre2_': '''auto_possess chkdint compile compile_cgroup compile_class config context
    error extuni find_bracket jit_compile match match_data newline ord2utf pattern_info script_run
    string_utils study substring tables ucd valid_utf xclass''',
  'libxml2/': '''HTMLparser HTMLtree SAX2 buf chvalid dict encoding entities error globals hash list
    parser parserInternals threads tree uri valid xmlIO xmlmemory xmlsave xmlstring
    xpath''',
  'libxslt/libxslt/': '''attributes attrvt documents extensions extra functions imports keys
    namespaces numbers pattern preproc security templates transform variables xslt xsltlocale
    xsltutils''',
}
  paths = []
  foreach name : names.split()
    # Some of the files came with later versions.
    if fs.exists(sources / prefix + name + '.c')
      paths += sources / prefix + name + '.c'
    endif
  endforeach
  picked += {prefix: paths}
endforeach

# GLib's headers include signal.h, and ask whether atomics need a lock. With one thread, none does.
headers = ['-D_WASI_EMULATED_SIGNAL', '-D__GCC_HAVE_SYNC_COMPARE_AND_SWAP_4',
  '-isystem' + meson.current_source_dir() / 'include']
foreach folder : [
  here, sources / 'glib2.0', sources / 'glib2.0/glib', sources / 'libxml2/include', sources / 'libxslt',
]
  headers += '-isystem' + folder
endforeach

# These call a function through a pointer of another type, which traps in wasm32. Renaming them
# makes a use fail to link, unless platform.c has put it right.
renames = []
foreach name : '''array_sort ptr_array_sort list_sort slist_sort list_free_full slist_free_full
  queue_free_full queue_clear_full list_insert_sorted slist_insert_sorted'''.split()
  renames += '-Dg_@0@=g_@0@_by_cast'.format(name)
endforeach

options = [headers, '-w', '-Oz', '-fvisibility=hidden']
# What calls a function that wasi-libc lacks still compiles, and is never linked.
theirs = [options, '-Wno-implicit-function-declaration', '-Wno-int-conversion',
  '-DHAVE_CONFIG_H', '-DGLIB_COMPILATION', '-I' + sources / 'pcre2/src']
libxml = declare_dependency(compile_args: headers,
  link_with: static_library('libxml', picked['libxml2/'], c_args: theirs))
libxslt = declare_dependency(compile_args: '-isystem' + here / 'libxslt', dependencies: libxml,
  link_with: static_library('libxslt', picked['libxslt/libxslt/'],
    c_args: [theirs, '-isystem' + here / 'libxslt']))
glib = declare_dependency(compile_args: headers, link_with: [
  static_library('glib', picked['glib2.0/glib/g'], picked['pcre2/src/pcre2_'],
    here / 'pcre2_chartables.c', c_args: theirs),
  static_library('containers', picked['glib2.0/glib/'], c_args: [theirs, renames]),
  static_library('platform', 'platform.c', c_args: options),
])
