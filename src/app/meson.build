app_sources = []
subdir('cli')

app_deps = [editor_dep, render_dep, gtk_dep, adwaita_dep, panel_dep]
app_dep = declare_dependency(
  link_whole: static_library('sconce-app', app_sources, dependencies: app_deps),
  dependencies: app_deps,
)
app_main = files('main.c')
