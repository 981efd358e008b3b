starter_set_sources = files(
  'art/built.c',
  'art/canvas.c',
  'art/materials.c',
  'art/nature.c',
  'kit/house.c',
  'kit/landmarks.c',
  'kit/plants.c',
  'kit/props.c',
  'kit/sky.c',
  'noise.c',
  'shape.c',
  'starter-set.c',
)

starter_set_dep = declare_dependency(
  link_with: static_library('starter-set', starter_set_sources, dependencies: editor_dep,
    build_by_default: false),
  include_directories: include_directories('.'),
  dependencies: editor_dep,
)
make_starter_set = executable('make-starter-set', 'main.c', dependencies: starter_set_dep,
  build_by_default: false)

run_target('update-starter-set',
  command: [make_starter_set, meson.project_source_root() / 'data/examples/starter-set.sconce'])
