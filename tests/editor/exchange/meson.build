scenes_dep = declare_dependency(
  link_with: static_library('test-scenes', 'engine-files.c', 'exported.c', 'maps.c', 'scenes.c',
    dependencies: support_dep.partial_dependency(compile_args: true, includes: true)),
  dependencies: support_dep,
)

foreach name : ['commands', 'character', 'import', 'import-failure', 'import-gltf', 'import-groups',
                'import-materials', 'import-polygons', 'import-private', 'kit',
                'reduce',
                'reduce-shape', 'reload', 'round-trip', 'soup', 'actor-assets', 'fgd', 'game-data']
  program = executable(name.underscorify() + '_test', name + '-test.c', dependencies: scenes_dep)
  test('editor/exchange/' + name, program, env: test_env,
    depends: name in ['commands', 'character'] ? sconce : [], timeout: 300)
endforeach

subdir('export')
subdir('groove')
subdir('map')
