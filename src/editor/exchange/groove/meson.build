editor_sources += files(
  'conventions.c',
  'exporter.c',
  'file.c',
  'importer.c',
  'patch-lights.c',
  'patch-placed.c',
  'patch-zones.c',
  'records.c',
  'terrain.c',
  'writer.c',
)
