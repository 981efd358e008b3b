check_dep = dependency('check', include_type: 'system')

test_args = ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())]
test_env = environment({
  'LC_ALL': 'C.UTF-8',
  'SCONCE': sconce.full_path(),
  'G_SLICE': 'always-malloc',
  # GIO leaks each of the system's modules that is newer than its cache, and the tests need none.
  'GIO_MODULE_DIR': '/nonexistent',
  # Otherwise the leak check guesses at the size of Mesa's thread-local storage, and may crash.
  'LSAN_OPTIONS': 'intercept_tls_get_addr=0',
  # Compiled shaders are kept from one case, program and run to the next.
  'MESA_SHADER_CACHE_DIR': meson.current_build_dir() / 'shader-cache',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

support_dep = declare_dependency(
  link_whole: static_library('test-support', 'support/levels.c', 'support/main.c',
    'support/program.c', c_args: test_args, dependencies: [editor_dep, check_dep]),
  include_directories: include_directories('.'),
  dependencies: [editor_dep, check_dep, threads_dep],
)

executable('planted_races', 'threads/planted-races.c', dependencies: support_dep,
  build_by_default: false)

picture_dep = declare_dependency(
  link_with: static_library('test-picture', 'support/picture.c',
    dependencies: [support_dep.partial_dependency(compile_args: true, includes: true), render_dep]),
  dependencies: render_dep,
)

# Each name is one program, built from NAME-test.c.
headless_tests = [
  'app/cli/budget',
  'app/cli/check',
  'app/cli/cli',
  'app/cli/height-map',
  'app/cli/kill',
  'app/cli/limits',
  'app/cli/platform',
  'app/cli/vis',
  'editor/bake/fingerprint',
  'editor/console/ps1-cuts',
  'editor/console/texture-fit',
  'editor/document/document',
  'editor/files/drafts',
  'editor/files/examples',
  'editor/files/guarded-file',
  'editor/files/level-file',
  'editor/files/versions',
  'editor/play/actor-preview',
  'editor/play/game',
  'editor/play/walker',
  'editor/problems/problems',
  'editor/spatial/ray-scene',
  'editor/threads/parallel',
  'editor/visibility/visibility',
  'layers',
  'model/base/color',
  'model/csg/csg',
  'model/effects/actor',
  'model/effects/cloth',
  'model/effects/rig',
  'model/effects/trail',
  'model/file/disk',
  'model/file/level-json',
  'model/game/culling',
  'model/game/fog',
  'model/game/object-light',
  'model/game/zones',
  'model/geometry/box-tree',
  'model/geometry/brush-mesh',
  'model/geometry/convex',
  'model/geometry/facet',
  'model/geometry/space',
  'model/geometry/weld',
  'model/level/hierarchy',
  'model/level/level-size',
  'render/actor',
  'render/camera',
  'render/console',
  'render/fog',
  'render/frustum',
  'render/outline',
  'render/regions',
  'render/renderer',
  'render/sprite',
]

foreach name : headless_tests
  program = executable(name.underscorify() + '_test', name + '-test.c',
    dependencies: [support_dep, name.startswith('render/') ? picture_dep : []])
  test(name, program, env: test_env, depends: name.startswith('app/') ? sconce : [], timeout: 300)
endforeach

starter_set_test = executable('tools_starter_set_test', 'tools/starter-set-test.c',
  dependencies: [support_dep, starter_set_dep])
test('tools/starter-set', starter_set_test, env: test_env, timeout: 300)

subdir('editor/bake')
subdir('editor/exchange')
subdir('app/window')
subdir('editor/tools')
subdir('editor/collision')
subdir('install')
subdir('ps1')

foreach name : ['app/cli/contract', 'app/cli/work']
  program = executable(name.underscorify() + '_test', name + '-test.c', dependencies: scenes_dep)
  test(name, program, env: test_env, depends: sconce, timeout: 300)
endforeach
