# The viewer that `sconce export` puts a level into. Without the compiler it is an empty file.
ps1_gcc = find_program('mipsel-linux-gnu-gcc', native: true, required: false)
ps1_objcopy = find_program('mipsel-linux-gnu-objcopy', native: true, required: ps1_gcc.found())
ps1_flags = '@' + meson.current_source_dir() / 'compiler-flags'
ps1_reader = files('sconce-ps1.c')

if ps1_gcc.found()
  ps1_program = custom_target('ps1-viewer-program', output: 'viewer.elf',
    input: ['viewer.ld', 'start.S', 'main.c', 'hardware.c', 'player.c', 'scene.c', ps1_reader,
      'triangles.c'],
    depend_files: ['angles.h', 'compiler-flags', 'gte.h', 'hardware.h', 'player.h', 'scene.h',
      'sconce-ps1.h', 'status.h', 'triangles.h'],
    command: [ps1_gcc, ps1_flags, get_option('werror') ? '-Werror' : [], '-T', '@INPUT@',
      '-o', '@OUTPUT@'])
  ps1_viewer = custom_target('ps1-viewer', input: ps1_program, output: 'viewer.exe',
    command: [ps1_objcopy, '-O', 'binary', '@INPUT@', '@OUTPUT@'])

  # For Play.
  ps1_play_dir = get_option('datadir') / meson.project_name() / 'examples/ps1'
  ps1_boot_code = custom_target('ps1-boot-code', input: 'boot.S', output: 'boot.o',
    command: [ps1_gcc, ps1_flags, '-c', '@INPUT@', '-o', '@OUTPUT@'])
  ps1_boot_rom = custom_target('ps1-boot-rom', input: ps1_boot_code, output: 'boot.bin',
    command: [ps1_objcopy, '-O', 'binary', '-j', '.text', '@INPUT@', '@OUTPUT@'],
    install: true, install_dir: ps1_play_dir, install_mode: 'rw-r--r--')
  configure_file(input: 'play', output: 'play', copy: true, install_dir: ps1_play_dir)
else
  ps1_boot_rom = []
  ps1_viewer = custom_target('ps1-viewer', output: 'viewer.exe', command: ['touch', '@OUTPUT@'])
endif

install_subdir('.', install_dir: get_option('datadir') / meson.project_name() / 'examples/ps1',
  exclude_files: ['meson.build', 'viewer.elf', 'viewer.exe'])
