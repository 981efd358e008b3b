editor_sources += files(
  'blur.c',
  'canvas.c',
  'paint.c',
  'stroke.c',
)
