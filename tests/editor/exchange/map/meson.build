foreach name : ['map', 'map-brushes', 'map-export', 'map-files', 'map-light', 'map-sealing', 'map-walk']
  program = executable(name.underscorify() + '_test', name + '-test.c', dependencies: scenes_dep)
  test('editor/exchange/' + name, program, env: test_env, timeout: 300)
endforeach
