editor_sources += files(
  'light-error.c',
  'refine.c',
  'split-mesh.c',
  'split-piece.c',
  'subdivide.c',
)
