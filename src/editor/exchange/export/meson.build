editor_sources += files(
  'batches.c',
  'facts.c',
  'file-set.c',
  'gain-error.c',
  'gains.c',
  'obj.c',
  'ply.c',
  'sheets.c',
  'source-guard.c',
  'texels.c',
  'vertex-colors.c',
)
