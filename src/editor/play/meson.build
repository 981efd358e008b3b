editor_sources += files(
  'body.c',
  'stage-drag.c',
  'stage-figure.c',
  'stage.c',
  'terrain.c',
  'walker.c',
  'wardrobe.c',
)
