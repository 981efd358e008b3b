editor_sources = files(
  'box-tree.c',
  'document.c',
  'drafts.c',
  'edit.c',
  'guarded-file.c',
  'history.c',
  'image.c',
  'level-file.c',
  'parallel.c',
  'pick-index.c',
  'pick-slice.c',
  'pick.c',
  'progress.c',
  'selection.c',
)
subdir('bake')
subdir('edits')
subdir('exchange')
subdir('paint')
subdir('subdivide')
subdir('play')
subdir('problems')
subdir('tools')
subdir('visibility')

editor_deps = [model_dep, gio_dep, pixbuf_dep, embree_dep, assimp_dep]
editor_dep = declare_dependency(
  link_with: static_library('sconce-editor', editor_sources, dependencies: editor_deps),
  dependencies: editor_deps,
)
