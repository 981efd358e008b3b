driver_dep = declare_dependency(
  link_with: static_library('test-driver', 'driver.c', 'screen.c', 'tour.c',
    dependencies: [support_dep.partial_dependency(compile_args: true, includes: true), app_deps]),
  dependencies: [scenes_dep, app_dep, dependency('x11')],
)

# GTK, Mesa and fontconfig keep memory until the process ends, which would count as leaks.
window_env = test_env
window_env.set('ASAN_OPTIONS', 'detect_leaks=0')
# Meson has glibc fill all memory that is taken or freed. The run under ASan finds more than that.
window_env.set('MALLOC_PERTURB_', '0')
window_env.set('SCONCE_CATALOGUES', meson.project_build_root() / 'po')

window_tests = [
  'access',
  'background',
  'budget',
  'console',
  'effects',
  'files',
  'fit',
  'input',
  'import',
  'kit',
  'lighting',
  'paint',
  'menus',
  'names',
  'outliner',
  'classes',
  'panels',
  'panes',
  'play',
  'prefabs',
  'problems',
  'regions',
  'safety',
  'scatter',
  'scenarios',
  'sources',
  'staleness',
  'steps',
  'terrain',
  'textures',
  'tool-bar',
  'viewport',
  'zones-and-lights',
]

foreach name : window_tests
  program = executable(name.underscorify() + '_test', name + '-test.c', dependencies: driver_dep)
  test('app/window/' + name, program, env: window_env, depends: [sconce, catalogues], timeout: 600, priority: 1)
endforeach

random_test = executable('random_test', 'random-test.c', 'random-steps.c', '../../support/kit.c',
  dependencies: driver_dep)
test('app/window/random', random_test, env: window_env, timeout: 0, priority: 1)
