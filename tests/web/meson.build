# The page is WebAssembly, where the sanitizers have nothing to see.
node = find_program('node', required: false)
if node.found() and get_option('b_sanitize') == 'none'
  foreach name, script : {'web': 'test_page.mjs', 'web-language': 'test_language.mjs'}
    test(name, node, args: ['--test-reporter=tap', files(script)],
      protocol: 'tap', timeout: 1800, priority: 1,
      env: {
        'FLOCKWORK_BUILD': meson.project_build_root(),
        'XDG_CACHE_HOME': meson.project_build_root() / 'test-cache',
      })
  endforeach
endif
