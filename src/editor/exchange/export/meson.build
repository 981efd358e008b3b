editor_sources += files(
  'facts.c',
  'groups.c',
  'obj.c',
  'ply.c',
  'sheets.c',
)
