foreach name : ['export', 'export-atlas', 'export-color', 'export-files', 'export-game', 'export-godot',
                'export-n64', 'export-obj-names', 'export-raylib', 'export-scenarios']
  program = executable(name.underscorify() + '_test', name + '-test.c', dependencies: scenes_dep,
    include_directories: include_directories('../../../../examples/raylib'))
  test('editor/exchange/' + name, program, env: test_env, depends: sconce, timeout: 300)
endforeach
