app_sources += files(
  'cost-chart.c',
  'drawing.c',
  'generate-dialog.c',
  'matrix-input.c',
  'matrix.c',
  'panel.c',
  'pop-in.c',
  'refresh.c',
  'region-actions.c',
  'region-view.c',
  'swatches.c',
)
