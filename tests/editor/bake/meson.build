bake_scenes = static_library('bake-scenes', 'scenes.c', dependencies: support_dep.partial_dependency(
  compile_args: true, includes: true))

foreach name : ['bake', 'bounce', 'classic', 'final', 'live', 'ray-scene']
  program = executable('editor_bake_@0@_test'.format(name.underscorify()), name + '-test.c',
    link_with: bake_scenes, dependencies: support_dep)
  test('editor/bake/' + name, program, env: test_env, timeout: 300)
endforeach
