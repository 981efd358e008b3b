foreach name : ['export', 'export-color', 'export-files', 'export-game', 'export-scenarios']
  program = executable(name.underscorify() + '_test', name + '-test.c', dependencies: scenes_dep)
  test('editor/exchange/' + name, program, env: test_env, depends: sconce, timeout: 300)
endforeach
