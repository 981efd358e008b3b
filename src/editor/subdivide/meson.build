editor_sources += files(
  'net.c',
  'refine.c',
  'subdivide.c',
  'survey.c',
)
