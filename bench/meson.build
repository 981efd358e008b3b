bench = executable('sconce-bench', 'gestures.c', 'hills.c', 'jobs.c', 'main.c', 'problems.c',
  dependencies: [editor_dep, render_dep])
benchmark('editing', bench, timeout: 600, verbose: true)
