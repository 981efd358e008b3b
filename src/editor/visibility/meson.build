editor_sources += files(
  'area-balance.c',
  'areas.c',
  'distance.c',
  'matrix.c',
  'ray-search.c',
  'sight-scene.c',
  'sightings.c',
  'stand-links.c',
  'stands.c',
  'visibility.c',
)
