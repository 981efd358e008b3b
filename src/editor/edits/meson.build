editor_sources += files(
  'merge.c',
)
