editor_sources += files(
  'ps1-cuts.c',
  'ps1-meshes.c',
  'quantize.c',
  'texel-weights.c',
  'texture-fitter.c',
  'texture-formats.c',
  'texture-use.c',
  'triangle-cutter.c',
)
