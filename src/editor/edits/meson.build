editor_sources += files(
  'clipboard.c',
  'commands.c',
  'level-settings.c',
  'mend.c',
  'merge.c',
  'motion.c',
  'relight.c',
  'resample.c',
)
