app_sources += files(
  'budget-view.c',
  'export-costs.c',
  'heat-map.c',
  'meters.c',
  'panel.c',
  'proposal.c',
)
