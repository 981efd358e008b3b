editor_sources += files(
  'net-mesh.c',
  'net.c',
  'refine.c',
  'subdivide.c',
  'survey.c',
)
