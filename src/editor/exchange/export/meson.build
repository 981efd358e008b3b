editor_sources += files(
  'facts.c',
  'file-set.c',
  'gain-error.c',
  'gains.c',
  'groups.c',
  'obj.c',
  'ply.c',
  'sheets.c',
  'source-guard.c',
  'texels.c',
  'vertex-colors.c',
)
