<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/sconce/Sconce">
    <file alias="style.css">ui/style.css</file>
    <file>ui/budget-panel.ui</file>
    <file>ui/console-panel.ui</file>
    <file>ui/console-textures.ui</file>
    <file>ui/context-menu.ui</file>
    <file>ui/cost-chart.ui</file>
    <file>ui/dock-header.ui</file>
    <file>ui/effects-model.ui</file>
    <file>ui/effects-panel.ui</file>
    <file>ui/effects-playback.ui</file>
    <file>ui/effects-trail.ui</file>
    <file>ui/export-costs.ui</file>
    <file>ui/export-dialog.ui</file>
    <file>ui/reduce-bar.ui</file>
    <file>ui/face-section.ui</file>
    <file>ui/generate-dialog.ui</file>
    <file>ui/height-map-dialog.ui</file>
    <file>ui/history-panel.ui</file>
    <file>ui/import-dialog.ui</file>
    <file>ui/inspector-panel.ui</file>
    <file>ui/kit-dialog.ui</file>
    <file>ui/layer-row.ui</file>
    <file>ui/layers-panel.ui</file>
    <file>ui/level-extent.ui</file>
    <file>ui/level-flags.ui</file>
    <file>ui/level-panel.ui</file>
    <file>ui/light-section.ui</file>
    <file>ui/lighting-panel.ui</file>
    <file>ui/lighting-presets.ui</file>
    <file>ui/lights-panel.ui</file>
    <file>ui/materials-panel.ui</file>
    <file>ui/outliner-panel.ui</file>
    <file>ui/paint-panel.ui</file>
    <file>ui/palette-panel.ui</file>
    <file>ui/pane-menu.ui</file>
    <file>ui/play-panel.ui</file>
    <file>ui/pop-in.ui</file>
    <file>ui/problems-panel.ui</file>
    <file>ui/record-browser.ui</file>
    <file>ui/record-row.ui</file>
    <file>ui/reload-bar.ui</file>
    <file>ui/scenarios-panel.ui</file>
    <file>ui/scatter-panel.ui</file>
    <file>ui/shortcuts-window.ui</file>
    <file>ui/status-line.ui</file>
    <file>ui/classes-dialog.ui</file>
    <file>ui/link-control.ui</file>
    <file>ui/subdivide-dialog.ui</file>
    <file>ui/terrain-section.ui</file>
    <file>ui/tool-bar.ui</file>
    <file>ui/visibility-panel.ui</file>
    <file>ui/welcome.ui</file>
    <file>ui/window.ui</file>
    <file>ui/zone-section.ui</file>
    <file>ui/zones-panel.ui</file>
  </gresource>
  <gresource prefix="/app/sconce/Sconce/icons/scalable/actions">
    <file alias="app.sconce.Sconce.svg">icons/app.sconce.Sconce.svg</file>
    <file alias="sconce-actor-symbolic.svg">icons/sconce-actor-symbolic.svg</file>
    <file alias="sconce-brush-symbolic.svg">icons/sconce-brush-symbolic.svg</file>
    <file alias="sconce-colors-symbolic.svg">icons/sconce-colors-symbolic.svg</file>
    <file alias="sconce-budget-symbolic.svg">icons/sconce-budget-symbolic.svg</file>
    <file alias="sconce-console-symbolic.svg">icons/sconce-console-symbolic.svg</file>
    <file alias="sconce-add-symbolic.svg">icons/sconce-add-symbolic.svg</file>
    <file alias="sconce-diagonal-symbolic.svg">icons/sconce-diagonal-symbolic.svg</file>
    <file alias="sconce-fill-symbolic.svg">icons/sconce-fill-symbolic.svg</file>
    <file alias="sconce-holes-symbolic.svg">icons/sconce-holes-symbolic.svg</file>
    <file alias="sconce-sculpt-draw-symbolic.svg">icons/sconce-sculpt-draw-symbolic.svg</file>
    <file alias="sconce-sculpt-flatten-symbolic.svg">icons/sconce-sculpt-flatten-symbolic.svg</file>
    <file alias="sconce-sculpt-lower-symbolic.svg">icons/sconce-sculpt-lower-symbolic.svg</file>
    <file alias="sconce-sculpt-noise-symbolic.svg">icons/sconce-sculpt-noise-symbolic.svg</file>
    <file alias="sconce-sculpt-raise-symbolic.svg">icons/sconce-sculpt-raise-symbolic.svg</file>
    <file alias="sconce-sculpt-ramp-symbolic.svg">icons/sconce-sculpt-ramp-symbolic.svg</file>
    <file alias="sconce-sculpt-smooth-symbolic.svg">icons/sconce-sculpt-smooth-symbolic.svg</file>
    <file alias="sconce-sculpt-terrace-symbolic.svg">icons/sconce-sculpt-terrace-symbolic.svg</file>
    <file alias="sconce-sculpt-vertex-symbolic.svg">icons/sconce-sculpt-vertex-symbolic.svg</file>
    <file alias="sconce-subtract-symbolic.svg">icons/sconce-subtract-symbolic.svg</file>
    <file alias="sconce-pick-symbolic.svg">icons/sconce-pick-symbolic.svg</file>
    <file alias="sconce-trigger-symbolic.svg">icons/sconce-trigger-symbolic.svg</file>
    <file alias="sconce-room-symbolic.svg">icons/sconce-room-symbolic.svg</file>
    <file alias="sconce-on-surfaces-symbolic.svg">icons/sconce-on-surfaces-symbolic.svg</file>
    <file alias="sconce-shape-symbolic.svg">icons/sconce-shape-symbolic.svg</file>
    <file alias="sconce-clip-symbolic.svg">icons/sconce-clip-symbolic.svg</file>
    <file alias="sconce-polygon-symbolic.svg">icons/sconce-polygon-symbolic.svg</file>
    <file alias="sconce-erase-symbolic.svg">icons/sconce-erase-symbolic.svg</file>
    <file alias="sconce-exported-symbolic.svg">icons/sconce-exported-symbolic.svg</file>
    <file alias="sconce-fog-symbolic.svg">icons/sconce-fog-symbolic.svg</file>
    <file alias="sconce-group-symbolic.svg">icons/sconce-group-symbolic.svg</file>
    <file alias="sconce-layers-symbolic.svg">icons/sconce-layers-symbolic.svg</file>
    <file alias="sconce-light-area-symbolic.svg">icons/sconce-light-area-symbolic.svg</file>
    <file alias="sconce-light-symbolic.svg">icons/sconce-light-symbolic.svg</file>
    <file alias="sconce-frozen-symbolic.svg">icons/sconce-frozen-symbolic.svg</file>
    <file alias="sconce-linked-symbolic.svg">icons/sconce-linked-symbolic.svg</file>
    <file alias="sconce-move-symbolic.svg">icons/sconce-move-symbolic.svg</file>
    <file alias="sconce-not-exported-symbolic.svg">icons/sconce-not-exported-symbolic.svg</file>
    <file alias="sconce-object-symbolic.svg">icons/sconce-object-symbolic.svg</file>
    <file alias="sconce-paint-symbolic.svg">icons/sconce-paint-symbolic.svg</file>
    <file alias="sconce-place-symbolic.svg">icons/sconce-place-symbolic.svg</file>
    <file alias="sconce-regions-symbolic.svg">icons/sconce-regions-symbolic.svg</file>
    <file alias="sconce-scale-symbolic.svg">icons/sconce-scale-symbolic.svg</file>
    <file alias="sconce-scatter-symbolic.svg">icons/sconce-scatter-symbolic.svg</file>
    <file alias="sconce-path-symbolic.svg">icons/sconce-path-symbolic.svg</file>
    <file alias="sconce-select-symbolic.svg">icons/sconce-select-symbolic.svg</file>
    <file alias="sconce-snap-symbolic.svg">icons/sconce-snap-symbolic.svg</file>
    <file alias="sconce-terrain-paint-symbolic.svg">icons/sconce-terrain-paint-symbolic.svg</file>
    <file alias="sconce-terrain-symbolic.svg">icons/sconce-terrain-symbolic.svg</file>
    <file alias="sconce-texture-symbolic.svg">icons/sconce-texture-symbolic.svg</file>
    <file alias="sconce-turn-symbolic.svg">icons/sconce-turn-symbolic.svg</file>
    <file alias="sconce-zone-symbolic.svg">icons/sconce-zone-symbolic.svg</file>
  </gresource>
</gresources>
