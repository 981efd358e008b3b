app_sources += files(
  'bake.c',
  'cli.c',
  'command.c',
  'export.c',
  'import.c',
  'info.c',
  'render.c',
)
