editor_sources += files(
  'actor-assets.c',
  'actor-permissions.c',
  'actor-drag.c',
  'actor-preview-character.c',
  'actor-preview.c',
  'body.c',
  'chase-camera.c',
  'collision.c',
  'mover-plan.c',
  'movers.c',
  'walker.c',
)
