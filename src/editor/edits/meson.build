editor_sources += files(
  'blend.c',
  'blockout.c',
  'clipboard.c',
  'commands.c',
  'level-settings.c',
  'lights.c',
  'mend.c',
  'merge.c',
  'motion.c',
  'relight.c',
  'resample.c',
  'zones.c',
)
