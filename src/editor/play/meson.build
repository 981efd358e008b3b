editor_sources += files(
  'body.c',
  'terrain.c',
  'walker.c',
)
