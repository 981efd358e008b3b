editor_sources += files(
  'export.c',
  'figure-file.c',
  'import-worker.c',
  'import.c',
  'kit.c',
  'missing-textures.c',
  'provenance.c',
  'soup-normals.c',
  'soup-subdivide.c',
  'soup.c',
  'sources.c',
  'work.c',
)
subdir('export')
subdir('gltf')
subdir('map')
subdir('scene')
