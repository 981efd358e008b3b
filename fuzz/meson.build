fuzz_targets = static_library('fuzz-targets', 'groove.c', 'fgd.c', 'level.c', 'map.c', 'scene.c', 'wad.c',
  c_args: test_args, dependencies: editor_dep)

corpus_test = executable('corpus_test', 'corpus-test.c', link_with: fuzz_targets,
  dependencies: support_dep)
test('fuzz/corpus', corpus_test, env: test_env, timeout: 300)

# Only scripts/fuzz builds these, since they need clang.
foreach name : ['groove', 'fgd', 'level', 'map', 'scene', 'wad']
  executable('fuzz-' + name, 'main.c', c_args: '-DFUZZ_TARGET=fuzz_' + name,
    link_args: '-fsanitize=fuzzer', link_with: fuzz_targets, dependencies: editor_dep,
    build_by_default: false)
endforeach
