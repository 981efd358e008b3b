editor_sources += files(
  'bake-rules.c',
  'budget-rules.c',
  'export-rules.c',
  'floor-gap.c',
  'floor-overlap.c',
  'fog-rules.c',
  'light-rules.c',
  'mesh-coarse.c',
  'problems.c',
  'region-rules.c',
  'teleport-unreachable.c',
  'zone-rules.c',
)
