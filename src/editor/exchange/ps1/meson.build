editor_sources += files(
  'collision.c',
  'game.c',
  'level-file.c',
  'memory.c',
  'meshes.c',
  'ps1.c',
  'refusals.c',
  'sort-bias.c',
  'textures.c',
)
editor_sources += import('gnome').compile_resources('ps1-viewer', 'viewer.gresource.xml',
  c_name: 'sc_ps1', dependencies: ps1_viewer, source_dir: meson.project_build_root() / 'examples/ps1')
