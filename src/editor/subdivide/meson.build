editor_sources += files(
  'light-error.c',
  'refine.c',
  'split-mesh.c',
  'subdivide.c',
)
