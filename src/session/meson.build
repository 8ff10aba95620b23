# This folder has no widgets, so it can be tested with no display. They are all in src/window.
# The page has these files too.
portable_session_sources = files(
  'change.c', 'document.c', 'draft.c', 'drag.c', 'explanation.c', 'field.c', 'form.c', 'hint.c',
  'history.c', 'job.c', 'moment.c', 'operation.c', 'run.c', 'sample.c', 'session.c',
  'session_time.c', 'session_undo.c', 'session_world.c', 'stage.c',
)
if wasm
  subdir_done()
endif

session_deps = [assignment_folder_dep, brain_dep, picture_dep, judges_dep]
session_dep = declare_dependency(
  link_with: static_library('session',
    portable_session_sources, 'ghost.c', 'judging.c', 'playlist.c', 'recorder.c', 'script.c',
    'session_files.c', 'watch.c', 'worker.c',
    dependencies: session_deps),
  dependencies: session_deps,
)
