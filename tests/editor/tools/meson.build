# The tests that share the rig, which works the tools without a window, and the kit of boxes.
rig_dep = declare_dependency(
  link_with: static_library('test-rig', '../../support/kit.c', '../../support/rig.c',
    '../../support/terrain.c',
    dependencies: support_dep.partial_dependency(compile_args: true, includes: true)),
  dependencies: support_dep,
)

foreach name : [
  'budget/budget',
  'budget/fit',
  'document/undo',
  'edits/classes',
  'edits/commands',
  'edits/groups',
  'edits/images',
  'edits/level-settings',
  'edits/merge',
  'edits/prefabs',
  'edits/split',
  'edits/targets',
  'edits/terrain',
  'edits/zone-ends',
  'problems/floor',
  'spatial/pick',
  'subdivide/subdivide',
  'tools/brush-tool',
  'tools/erase-tool',
  'tools/gizmo',
  'tools/light-tool',
  'tools/object-tool',
  'tools/paint-tool',
  'tools/path-tool',
  'tools/piece',
  'tools/place-tool',
  'tools/region-tool',
  'tools/scatter-tool',
  'tools/select-tool',
  'tools/shape-tools',
  'tools/terrain-tools',
  'tools/texture-tool',
  'tools/toolbox',
  'tools/views',
  'tools/zone-tool',
]
  program = executable(name.underscorify() + '_test', '..' / name + '-test.c',
    dependencies: rig_dep)
  test('editor/' + name, program, env: test_env, timeout: 300)
endforeach

terrain_test = executable('model_terrain_surface_test', '../../model/terrain/surface-test.c',
  dependencies: rig_dep)
test('model/terrain/surface', terrain_test, env: test_env, timeout: 300)
