format_reference = executable('format-reference', 'key-tables.c', 'main.c', 'schema.c',
  'shortcuts-page.c', dependencies: app_dep)
run_target('update-format-reference',
  command: [format_reference, 'write', meson.project_source_root()])
test('format-reference-is-current', format_reference, args: ['check', meson.project_source_root()])

install_data(meson.project_source_root() / 'data/schema/sconce-level.schema.json')
