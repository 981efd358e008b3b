app_sources += files(
  'class-section.c',
  'classes-dialog.c',
  'link-control.c',
  'loading.c',
  'value-control.c',
)
