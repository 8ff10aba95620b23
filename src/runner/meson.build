subdir('calls')

# What the page shares with a native build.
runner_library = static_library('runner',
  'base_runner.c', 'declared.c', 'function_runner.c', 'language.c', 'mend.c', 'source.c', 'unset.c',
  dependencies: calls_dep)
portable_libraries += runner_library
runner_dep = declare_dependency(link_with: runner_library, dependencies: calls_dep)
if wasm
  subdir_done()
endif

# Whatever is loaded into a confined process is optimised and has no sanitizer, however the rest is
# built: a sanitizer's runtime needs the very files and memory that the guards take away.
confined_options = ['b_sanitize=none', 'b_coverage=false', 'optimization=2']
confined_args = ['-fno-sanitize=all']

seccomp = dependency('libseccomp', include_type: 'system', required: get_option('seccomp'))
has_landlock = cc.has_header('linux/landlock.h', required: get_option('landlock'))
guard_args = [
  '-DHAVE_SECCOMP=@0@'.format(seccomp.found().to_int()),
  '-DHAVE_LANDLOCK=@0@'.format(has_landlock.to_int()),
]

brain_helpers = [
  executable('flockwork-host',
    'child/main.c', 'child/printing.c', 'child/stand_ins.c', 'child/traps.c', 'child/guards.c',
    serve_sources,
    include_directories: includes,
    dependencies: [dependency('glib-2.0', include_type: 'system'), seccomp],
    # Only sensing is wanted of the simulation. A brain cannot open libm, so it has to be there.
    c_args: [confined_args, guard_args, '-ffunction-sections'],
    link_args: [confined_args, '-Wl,--gc-sections', '-Wl,--push-state,--no-as-needed,-lm,--pop-state'],
    gnu_symbol_visibility: 'hidden',
    export_dynamic: true,
    override_options: confined_options,
    install: true,
    install_dir: helpers_dir,
  ),
  shared_module('open-guard', 'child/open_guard.c',
    name_prefix: '',
    include_directories: includes,
    c_args: confined_args,
    link_args: confined_args,
    override_options: confined_options,
    install: true,
    install_dir: helpers_dir,
  ),
]

brain_dep = declare_dependency(
  link_with: static_library('brain',
    'brain.c', 'cache.c', 'compile.c', 'confined.c', 'host.c', 'in_process.c', 'locate.c', 'maker.c',
    'pace.c', 'process.c', 'source_read.c', 'tool_folder.c',
    c_args: guard_args,
    dependencies: runner_dep),
  dependencies: runner_dep,
)
