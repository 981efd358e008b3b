foreach name : ['groove-import', 'groove-export']
  program = executable(name.underscorify() + '_test', name + '-test.c', 'wad-builder.c',
    dependencies: support_dep)
  test('editor/exchange/' + name, program, env: test_env, depends: sconce, timeout: 300)
endforeach
