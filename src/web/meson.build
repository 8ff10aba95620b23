# The page's C, in the wasm32 build. ./build adds the TypeScript and the compiler.
both = files('engine/code_runner.c', 'engine/site.c')
reactor = ['-mexec-model=reactor', '-Wl,--strip-all']

world_module = executable('world', both, portable_session_sources,
  'engine/world/canvas_pen.c', 'engine/world/commands.c', 'engine/world/events.c',
  'engine/world/page.c', 'engine/world/pictures.c', 'engine/world/worker.c',
  dependencies: portable_dep, link_args: reactor, name_suffix: 'wasm', build_by_default: false)

checker_module = executable('checker', both,
  'engine/checker/checker.c', 'engine/checker/maker.c', 'engine/checker/spar.c',
  'engine/checker/trace.c',
  dependencies: portable_dep, link_args: reactor, name_suffix: 'wasm', build_by_default: false)

# For linking with the student's code. Meson makes a thin archive of what it does not install.
parts = [world_module, checker_module]
runtime = ['runtime/runtime.c', '../runner/calls/step_log.c', '../runner/calls/taps.c']
foreach name, source : {'runtime': runtime, 'stand_ins': '../runner/child/stand_ins.c'}
  parts += static_library(name, source, name_prefix: '', install: true,
    dependencies: base_dep.partial_dependency(compile_args: true, includes: true),
    c_args: ['-mbulk-memory', '-D_Thread_local=', '-D_WASI_EMULATED_PROCESS_CLOCKS', '-Drlim_t=size_t',
      # These two names are then free for the student.
      '-Dend_with=flockwork_end_with', '-Dthe_server=flockwork_server'])
endforeach
alias_target('page', parts)
