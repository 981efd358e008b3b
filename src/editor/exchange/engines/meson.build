editor_sources += files(
  'fast64.c',
  'flat-gltf.c',
  'godot.c',
  'n64-limits.c',
  'n64-textures.c',
  'n64-triangles.c',
  'n64.c',
  'parts.c',
  'raylib-colors.c',
  'raylib-data.c',
  'raylib-materials.c',
  'raylib.c',
)
