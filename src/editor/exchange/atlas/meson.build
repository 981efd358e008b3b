editor_sources += files(
  'atlas.c',
  'edge-cuts.c',
  'layout.c',
  'pages.c',
  'sharing.c',
  'surface-set.c',
)
