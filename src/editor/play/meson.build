editor_sources += files(
  'body.c',
  'chase-camera.c',
  'mover-plan.c',
  'movers.c',
  'stage-drag.c',
  'stage-figure.c',
  'stage.c',
  'terrain.c',
  'walker.c',
  'wardrobe.c',
)
