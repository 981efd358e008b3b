editor_sources += files(
  'finder.c',
  'geometry.c',
  'images.c',
  'input-file.c',
  'lights.c',
  'materials.c',
  'notes.c',
  'placing.c',
  'primitive.c',
  'scene.c',
  'skeleton.c',
  'source.c',
)
