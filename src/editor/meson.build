editor_sources = files(
  'collision/collision-mesh.c',
  'collision/coplanar.c',
  'document/background-edit.c',
  'document/document.c',
  'document/edit.c',
  'document/history.c',
  'document/path-tiles.c',
  'document/selection.c',
  'files/drafts.c',
  'files/folder.c',
  'files/guarded-file.c',
  'files/image.c',
  'files/level-file.c',
  'spatial/clear-sight.c',
  'spatial/pick-index.c',
  'spatial/pick-slice.c',
  'spatial/pick.c',
  'spatial/ray-queries.c',
  'spatial/ray-scene.c',
  'spatial/section.c',
  'threads/parallel.c',
  'threads/progress.c',
)
subdir('bake')
subdir('budget')
subdir('console')
subdir('edits')
subdir('exchange')
subdir('paint')
subdir('subdivide')
subdir('play')
subdir('problems')
subdir('terrain')
subdir('tools')
subdir('visibility')

editor_deps = [model_dep, gio_dep, pixbuf_dep, png_dep, embree_dep, assimp_dep]
editor_dep = declare_dependency(
  link_with: static_library('sconce-editor', editor_sources, dependencies: editor_deps),
  dependencies: editor_deps,
)
