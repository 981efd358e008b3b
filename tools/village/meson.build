village_sources = files(
  'art/built.c',
  'art/canvas.c',
  'art/materials.c',
  'art/nature.c',
  'kit/house.c',
  'kit/landmarks.c',
  'kit/plants.c',
  'kit/props.c',
  'land/field.c',
  'land/ground.c',
  'land/land.c',
  'land/patches.c',
  'land/plan.c',
  'land/water.c',
  'layout/houses.c',
  'layout/places.c',
  'layout/plants.c',
  'layout/sky.c',
  'layout/zones.c',
  'noise.c',
  'shape.c',
  'site.c',
  'village.c',
)

village_dep = declare_dependency(
  link_with: static_library('village', village_sources, dependencies: editor_dep,
    build_by_default: false),
  include_directories: include_directories('.'),
  dependencies: editor_dep,
)
make_village = executable('make-village', 'main.c', dependencies: village_dep,
  build_by_default: false)

village_file = meson.project_source_root() / 'data/examples/village.sconce'
run_target('example', command: [make_village, village_file])
