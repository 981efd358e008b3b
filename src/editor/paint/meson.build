editor_sources += files(
  'blur.c',
  'canvas.c',
  'layer-fit.c',
  'paint.c',
  'stroke.c',
)
