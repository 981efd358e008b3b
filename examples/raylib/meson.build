# For Play. The copies are for a program that runs from the build folder.
foreach name : ['Makefile', 'main.c', 'play', 'sconce.h']
  configure_file(input: name, output: name, copy: true,
    install_dir: get_option('datadir') / meson.project_name() / 'examples/raylib')
endforeach
