editor_sources += files(
  'area-balance.c',
  'areas.c',
  'distance.c',
  'matrix.c',
  'sight-scene.c',
  'sight-search.c',
  'sightings.c',
  'stand-links.c',
  'stands.c',
  'visibility.c',
)
