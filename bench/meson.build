bench = executable('sconce-bench', 'effects.c', 'gestures.c', 'hills.c', 'imports.c', 'main.c',
  'object-lights.c', 'picks.c', 'problems.c', 'timing.c',
  dependencies: [editor_dep, render_dep])
benchmark('editing', bench, timeout: 600, verbose: true)

bake_bench = executable('bake-bench', 'bake/bare.c', 'bake/blender.c', 'bake/live.c', 'bake/main.c',
  'bake/town.c', 'timing.c', dependencies: [editor_dep, render_dep])
benchmark('bake', bake_bench, timeout: 1200, verbose: true)

budget_bench = executable('budget-bench', 'budget.c', 'timing.c', dependencies: editor_dep)
benchmark('budget', budget_bench,
  args: files('../data/examples/village.sconce', '../data/examples/crypt.sconce'), verbose: true)

reduce_bench = executable('reduce-bench', 'hills.c', 'reduce.c', 'timing.c', 'viewpoints.c',
  dependencies: [editor_dep, render_dep])
benchmark('reduce', reduce_bench, args: files('../data/examples/village.sconce'), verbose: true)

visibility_bench = executable('sconce-bench-visibility', 'dungeon.c', 'timing.c',
  'viewpoints.c', 'visibility.c', dependencies: [editor_dep, render_dep])
benchmark('visibility', visibility_bench, args: files('../data/examples/village.sconce'),
  timeout: 600, verbose: true)

scale_bench = executable('scale-bench', 'hills.c', 'scale/bare.c', 'scale/frames.c', 'scale/idle.c',
  'scale/jobs.c', 'scale/main.c', 'scale/steps.c', 'scale/turns.c', 'timing.c',
  c_args: '-DEXAMPLE="@0@"'.format(meson.project_source_root() / 'data/examples/village.sconce'),
  dependencies: app_dep)
benchmark('scale', scale_bench, timeout: 1200, verbose: true)

terrain_bench = executable('terrain-bench', 'terrain.c', 'timing.c',
  dependencies: [editor_dep, render_dep])
benchmark('terrain', terrain_bench, timeout: 1200, verbose: true)
