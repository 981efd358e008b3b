editor_sources += files(
  'classes.c',
  'fgd.c',
  'parser.c',
  'tokens.c',
)
