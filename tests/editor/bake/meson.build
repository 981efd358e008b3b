bake_scenes = static_library('bake-scenes', 'scenes.c', 'yard.c',
  dependencies: support_dep.partial_dependency(compile_args: true, includes: true))

foreach name : ['areas', 'bake', 'bounce', 'classic', 'final', 'incremental', 'lights', 'live',
                'probes', 'scenarios', 'shells']
  program = executable('editor_bake_@0@_test'.format(name.underscorify()), name + '-test.c',
    link_with: bake_scenes, dependencies: support_dep)
  test('editor/bake/' + name, program, env: test_env, timeout: 300)
endforeach

town_test = executable('editor_bake_town_test', 'town-test.c',
  meson.project_source_root() / 'bench/bake/town.c',
  include_directories: include_directories('../../../bench'), dependencies: support_dep)
test('editor/bake/town', town_test, env: test_env, timeout: 300)

resample_test = executable('editor_edits_resample_test', '../edits/resample-test.c',
  link_with: bake_scenes, dependencies: support_dep)
test('editor/edits/resample', resample_test, env: test_env, timeout: 300)
