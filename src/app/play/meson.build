app_sources += files(
  'panel.c',
  'play-actions.c',
  'playing.c',
  'settings.c',
)
