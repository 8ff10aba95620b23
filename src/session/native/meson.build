# What a session needs a disk, a thread or a process for. It has no widgets either.
session_deps = [assignment_folder_dep, brain_dep, picture_dep, judges_dep, trace_dep]
session_dep = declare_dependency(
  link_with: static_library('session',
    portable_session_sources, 'files.c', 'playlist.c', 'script.c', 'task.c', 'watch.c', 'worker.c',
    dependencies: session_deps),
  dependencies: session_deps,
)

# `release` reads playlists.
instructor_deps += session_dep
