# Shaders are compiled in as strings. Meson configures again when one changes.
fs = import('fs')
shaders = configuration_data()
foreach name : ['collision.frag', 'collision.vert',
                'console-output.frag', 'console-surface.frag', 'console-surface.vert',
                'console.glsl', 'fog.glsl', 'outline.frag', 'outline.vert', 'plain.frag',
                'plain.vert', 'regions.glsl', 'sprite.frag', 'sprite.vert',
                'surface.frag', 'surface.vert']
  text = fs.read(meson.project_source_root() / 'data/shaders' / name)
  shaders.set_quoted('SC_SHADER_' + name.underscorify().to_upper(), text.replace('\n', '\\n'))
endforeach
configure_file(output: 'shader-text.h', configuration: shaders)

render_sources = files(
  'actor-pass.c',
  'blending.c',
  'camera.c',
  'collision-pass.c',
  'console-pass.c',
  'dither.c',
  'driver.c',
  'fog-uniforms.c',
  'frame.c',
  'ghost-pass.c',
  'gpu-textures.c',
  'mesh-stream.c',
  'offscreen.c',
  'outline-pass.c',
  'plain-pass.c',
  'program.c',
  'region-map.c',
  'renderer.c',
  'sky-pass.c',
  'sprite-atlas.c',
  'sprite-pass.c',
  'surface-shader.c',
  'thumbnail.c',
  'tile-batches.c',
  'tile-buffers.c',
  'tile-culling.c',
  'tile-pass.c',
  'tile-slots.c',
)

render_deps = [model_dep, epoxy_dep]
render_dep = declare_dependency(
  link_with: static_library('sconce-render', render_sources, dependencies: render_deps),
  dependencies: render_deps,
)
