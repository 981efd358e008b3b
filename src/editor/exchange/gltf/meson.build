editor_sources += files(
  'color-fit.c',
  'color-sets.c',
  'gltf.c',
  'linear-colors.c',
  'materials.c',
  'meshes.c',
  'nodes.c',
  'punctual.c',
  'writer.c',
)
