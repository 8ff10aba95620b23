# Everything here is portable and has no widgets: the window and the page both use it.
portable_session_sources = files(
  'actions.c', 'actions_edit.c', 'change.c', 'charts.c', 'document.c', 'draft.c', 'drag.c',
  'explanation.c', 'form.c', 'hint.c', 'history.c', 'job.c', 'moment.c', 'run.c', 'session.c',
  'session_time.c', 'session_undo.c', 'session_world.c', 'slide.c', 'sliders.c', 'stage.c',
)
if not wasm
  subdir('native')
endif
