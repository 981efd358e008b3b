editor_sources += files(
  'budget.c',
  'console-mesh.c',
  'fit.c',
  'in-view.c',
  'view-counts.c',
  'viewpoints.c',
)
