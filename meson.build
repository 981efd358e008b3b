project('sconce', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.62',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
i18n = import('i18n')
app_id = 'app.sconce.Sconce'

add_project_arguments(
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wno-missing-braces',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wshadow',
    '-Wvla',
    '-Wformat-security',
    '-Wwrite-strings',
    # Fused multiply-adds would make a bake differ between processors.
    '-ffp-contract=off',
  ),
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Sconce"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  language: 'c',
)

math_dep = cc.find_library('m')
glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-2.0', include_type: 'system')
json_dep = dependency('json-c', version: '>= 0.15', include_type: 'system')
cglm_dep = dependency('cglm', include_type: 'system')
png_dep = dependency('libpng', include_type: 'system')
pixbuf_dep = dependency('gdk-pixbuf-2.0', include_type: 'system')
assimp_dep = dependency('assimp', version: '>= 5.2', include_type: 'system')
epoxy_dep = dependency('epoxy', include_type: 'system')
gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system')
adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
panel_dep = dependency('libpanel-1', include_type: 'system')

# Neither meshoptimizer nor Embree ships a pkg-config file.
meshopt_dep = cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h')
embree_major = cc.has_header('embree4/rtcore.h') ? 4 : 3
embree_dep = cc.find_library('embree@0@'.format(embree_major),
  has_headers: 'embree@0@/rtcore.h'.format(embree_major))

config = configuration_data()
config.set_quoted('SC_VERSION', meson.project_version())
config.set_quoted('SC_APP_ID', app_id)
config.set_quoted('SC_GETTEXT_DOMAIN', meson.project_name())
config.set_quoted('SC_PREFIX', get_option('prefix'))
config.set_quoted('SC_BIN_DIR', get_option('bindir'))
config.set_quoted('SC_DATA_DIR', get_option('datadir') / meson.project_name())
config.set_quoted('SC_LOCALE_DIR', get_option('localedir'))
config.set('SC_EMBREE_MAJOR', embree_major)
configure_file(output: 'config.h', configuration: config)

source_includes = include_directories('.', 'src')

install_subdir('examples/godot', install_dir: get_option('datadir') / meson.project_name() / 'examples')
subdir('examples/ps1')
subdir('src/model')
subdir('src/editor')
subdir('src/render')
subdir('src/app')
subdir('po')
subdir('data')
subdir('examples/raylib')

subdir('tests/threads')

# Building only the program builds its translations too.
sconce = executable('sconce', app_main, dependencies: [app_dep, threads_dep],
  link_depends: [catalogues, ps1_boot_rom], install: true)

if get_option('tests')
  subdir('tools/starter-set')
  subdir('tools/format-reference')
  subdir('tests')
  subdir('fuzz')
  subdir('bench')
endif
