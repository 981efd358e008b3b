editor_sources += files(
  'batches.c',
  'draw-batches.c',
  'file-set.c',
  'gain-error.c',
  'gains.c',
  'metadata.c',
  'obj.c',
  'ply.c',
  'source-guard.c',
  'texels.c',
  'vertex-colors.c',
)
