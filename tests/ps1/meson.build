program = executable('ps1_export_test', 'export-test.c', ps1_reader, dependencies: support_dep)
test('ps1/export', program, env: test_env, timeout: 300)

# The emulator's test is skipped where its packages are missing.
fs = import('fs')
beetle_psx = ''
foreach folder : [get_option('libdir'), 'lib' / host_machine.cpu_family() + '-linux-gnu', 'lib64', 'lib']
  core = '/usr' / folder / 'libretro/mednafen_psx_libretro.so'
  beetle_psx = fs.is_file(core) ? core : beetle_psx
endforeach

if ps1_gcc.found() and beetle_psx != '' and cc.has_header('libretro-common/libretro.h')
  program = executable('ps1_viewer_test', 'viewer-test.c', 'emulator.c',
    dependencies: [support_dep, dependency('dl')])
  viewer_env = test_env
  # The emulator leaks.
  viewer_env.set('ASAN_OPTIONS', 'detect_leaks=0')
  viewer_env.set('BEETLE_PSX', beetle_psx)
  viewer_env.set('BOOT_ROM', ps1_boot_rom.full_path())
  test('ps1/viewer', program, env: viewer_env, depends: [sconce, ps1_boot_rom], timeout: 600)
else
  test('ps1/viewer', find_program('sh'), args: ['-c', 'exit 77'])
endif
