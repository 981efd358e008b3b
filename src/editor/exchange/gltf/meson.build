editor_sources += files(
  'gltf.c',
  'looks.c',
  'meshes.c',
  'nodes.c',
  'punctual.c',
  'writer.c',
)
