editor_sources += files(
  'charts.c',
  'clearance.c',
  'collapse.c',
  'hidden-faces.c',
  'reduce.c',
  'refit.c',
  'samples.c',
  'welded-mesh.c',
)
