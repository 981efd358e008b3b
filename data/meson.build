data_dir = get_option('datadir')
own_data_dir = data_dir / meson.project_name()
po_dir = meson.project_source_root() / 'po'

# File name, kind of file, folder.
desktop_files = []
foreach each : [
  [app_id + '.desktop', 'desktop', 'applications'],
  [app_id + '.metainfo.xml', 'xml', 'metainfo'],
  [app_id + '.xml', 'xml', 'mime/packages'],
]
  desktop_files += i18n.merge_file(input: 'desktop' / each[0] + '.in', output: each[0],
    type: each[1], po_dir: po_dir, install: true, install_dir: data_dir / each[2])
endforeach

install_data('icons' / app_id + '.svg', install_dir: data_dir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg',
  install_dir: data_dir / 'icons/hicolor/symbolic/apps')
install_data('schema/sconce-level.schema.json', install_dir: own_data_dir)
install_man('sconce.1')

# The copies are for a program that runs from the build folder.
foreach name : ['crypt', 'island', 'room', 'starter-set', 'village']
  configure_file(input: 'examples' / name + '.sconce', output: name + '.sconce', copy: true,
    install_dir: own_data_dir)
endforeach

install_data('completion/sconce.bash', rename: 'sconce',
  install_dir: data_dir / 'bash-completion/completions')
install_data('completion/sconce.zsh', rename: '_sconce',
  install_dir: data_dir / 'zsh/site-functions')
install_data('completion/sconce.fish', install_dir: data_dir / 'fish/vendor_completions.d')

meson.add_install_script('update-caches', data_dir)
