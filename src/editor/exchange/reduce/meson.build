editor_sources += files(
  'charts.c',
  'collapse.c',
  'hidden-faces.c',
  'reduce.c',
  'welded-mesh.c',
)
