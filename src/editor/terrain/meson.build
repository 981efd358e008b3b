editor_sources += files(
  'ground.c',
  'sculpt.c',
)
