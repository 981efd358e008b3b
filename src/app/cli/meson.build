app_sources += files(
  'bake.c',
  'cli.c',
  'command.c',
  'info.c',
  'render.c',
)
