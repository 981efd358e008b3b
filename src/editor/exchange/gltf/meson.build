editor_sources += files(
  'color-sets.c',
  'gltf.c',
  'materials.c',
  'meshes.c',
  'nodes.c',
  'punctual.c',
  'writer.c',
)
