editor_sources += files(
  'body.c',
  'stage-drag.c',
  'stage.c',
  'terrain.c',
  'walker.c',
)
