editor_sources += files(
  'along-shadows.c',
  'borders.c',
  'light-error.c',
  'light-meter.c',
  'refine.c',
  'replay.c',
  'split-mesh.c',
  'subdivide.c',
)
