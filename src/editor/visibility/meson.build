editor_sources += files(
  'area-balance.c',
  'areas.c',
  'digests.c',
  'distance.c',
  'floor-grid.c',
  'floor-links.c',
  'matrix.c',
  'ray-search.c',
  'sightings.c',
  'visibility-scene.c',
  'visibility.c',
)
