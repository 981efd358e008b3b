foreach name : ['collision-mesh']
  program = executable(name.underscorify() + '_test', name + '-test.c', '../../support/kit.c',
    dependencies: scenes_dep)
  test('editor/collision/' + name, program, env: test_env, timeout: 300)
endforeach
