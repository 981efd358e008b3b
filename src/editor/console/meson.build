editor_sources += files(
  'quantize.c',
  'texture-fitter.c',
  'texture-formats.c',
  'texture-use.c',
)
