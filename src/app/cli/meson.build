app_sources += files(
  'bake.c',
  'check.c',
  'cli.c',
  'command.c',
  'export.c',
  'import.c',
  'info.c',
  'meter.c',
  'render-actor.c',
  'render.c',
  'vis.c',
)
