# Each script looks at a staged `meson install`, which lies elsewhere than its prefix.
install_env = window_env
install_env.set('BUILD', meson.project_build_root())
install_env.set('PREFIX', get_option('prefix'))

foreach name : ['completion', 'desktop', 'language', 'manual', 'window']
  test('install/' + name, find_program(name + '-test'), env: install_env, suite: 'install',
    depends: [sconce, desktop_files], timeout: 300)
endforeach
