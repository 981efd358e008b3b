// Usage: node three.mjs SCONCE CHROMIUM FOLDER
// Compares the three.js example with `sconce render`, and leaves the pictures in the folder.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { drawInThree } from './browser.mjs';
import { MAX_ERROR, compare, renderView, run } from './pictures.mjs';

const [sconce, chromium, folder] = process.argv.slice(2);
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const village = JSON.parse(readFileSync(beside('../../data/examples/village.sconce')));
const zoneWith = (mode) => village.zones.find((zone) => zone.fog_mode === mode).id;

// Cells of 2 m, and a camera whose mask hides the second box. Sconce's picture is made without it.
const rooms = {
  format: 'sconce-level',
  version: 1,
  grid: { origin: [-2, -2], width: 4, height: 8, metres_per_cell: 2 },
  regions: { cells: ['00vv', '00vv', '00vv', '00vv', '1111', '1111', '1111', '1111'] },
  zones: [{ id: 1, start: true, fog_mode: 'pixel', fog_max: [2, 9], fog_color: '#203040' }],
  brushes: [1, -1].map((x) => ({ position: [x, 0, 0], size: [1.5, 2, 1] })),
};
rooms.regions.masks = [0, 2 ** 31 + 2];

// A lamp behind a wall, and an object on each side that probes light.
const pyramid = {
  positions: new Float32Array([-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1, 0, 2, 0].map((x) => x * 0.7)),
  indices: new Uint32Array([0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4]),
};
const base64 = ({ buffer }) => Buffer.from(buffer).toString('base64');
const yard = {
  format: 'sconce-level',
  version: 2,
  settings: { probes: true },
  grid: { origin: [-5, -5], width: 10, height: 10, metres_per_cell: 2 },
  layers: [{ id: 1 }],
  scenarios: [
    {
      name: 'night',
      bake: { sun_strength: 0.1, sky_color: '#202860' },
      fog_colors: [{ zone: 1, color: '#080818' }],
    },
    { name: 'dark', bake: { sun_strength: 0 }, layers_off: [1] },
  ],
  zones: [{ id: 1, start: true, fog_mode: 'pixel', fog_max: [4, 14], fog_color: '#a0b0c0' }],
  lights: [{ layer: 1, position: [-3, 1.5, 2], color: '#ff4010', falloff_radius: 6 }],
  meshes: [{ id: 1, positions: base64(pyramid.positions), indices: base64(pyramid.indices) }],
  objects: [-1.3, 1.3].map((x) => ({ mesh: 1, position: [x, 0, 0.4], rotation: [0, 20, 0] })),
  // Grey, since pictures that have clipped at white cannot be mixed.
  materials: [{ id: 1, color: '#808080' }],
  brushes: [
    { position: [0, -1, 0], size: [10, 1, 10], material: 1 },
    { size: [0.2, 3, 8], material: 1 },
  ],
};
// A box in each of the PlayStation's blend modes.
const modes = ['average', 'add', 'subtract', 'add_quarter'];
const panes = {
  format: 'sconce-level',
  version: 2,
  grid: {},
  zones: [{ id: 1, start: true, fog_mode: 'none', fog_color: '#607890' }],
  materials: modes.map((ps1_blend) => ({ ps1_blend, alpha_mode: 'blend', opacity: 0.7, color: '#906030' })),
  brushes: modes.map((_, i) => ({ position: [2 * i - 3, -1, 0], size: [1.8, 4, 0.1], material: i + 1 })),
};
const inYard = { level: yard, zone: 1, eye: [0, 2, 5.5], target: [0, 0.6, 0], bake: true };

const street = { level: village, zone: zoneWith('pixel'), eye: [-6, 2, 13], target: [-7, 2, 0] };
const inn = { level: village, zone: zoneWith('vertex'), eye: [-9, 1.5, -2], target: [-8, 1, -6] };
const cave = {
  level: village,
  zone: zoneWith('lantern'),
  eye: [16, 1.5, -9],
  target: [17, 1, -15],
};
const views = [
  { name: 'street', ...street },
  { name: 'street-merged', ...street, options: ['--merge', '--lights'] },
  { name: 'inn', ...inn, options: ['--merge'] },
  { name: 'cave', ...cave, options: ['--merge'] },
  {
    name: 'culled',
    level: rooms,
    shown: { ...rooms, brushes: rooms.brushes.slice(0, 1) },
    zone: 1,
    eye: [0, 1, 4],
    target: [0, 1, 0],
  },
  { name: 'street-ps1', ...street, platform: 'ps1' },
  { name: 'street-n64', ...street, platform: 'n64' },
  { name: 'cave-ps1', ...cave, platform: 'ps1' },
  { name: 'blend-modes', level: panes, zone: 1, eye: [0, 1, 5], target: [0, 1, 0], platform: 'ps1' },
  { name: 'probes', ...inYard },
  { name: 'night', ...inYard, blend: { names: ['default', 'night'], amount: 1 } },
  {
    name: 'blend',
    ...inYard,
    options: ['--merge', '--scenario=dark'],
    blend: { names: ['default', 'night'], amount: 0.5 },
  },
];

const inFolder = (name) => path.join(folder, name);

/** `sconce render` shows one scenario, so a blend is mixed from two of its pictures. */
function renderBlend(source, picture, camera, { names, amount }) {
  let view;
  const [first, second] = names.map((name) => {
    view = renderView(sconce, source, picture, camera, `--scenario=${name}`);
    return PNG.sync.read(readFileSync(picture));
  });
  first.data.forEach((byte, i) => (first.data[i] = byte + (second.data[i] - byte) * amount + 0.5));
  writeFileSync(picture, PNG.sync.write(first));
  return view;
}

function prepare({ name, level, zone, eye, target, blend, platform, options = [], ...view }) {
  const [source, file] = [inFolder(`${name}.sconce`), inFolder(`${name}.glb`)];
  // A plain export has the original textures and triangles.
  const profile = { ...level.profile, look_textures: false, look_geometry: false };
  writeFileSync(source, JSON.stringify({ ...level, profile }));
  if (view.bake) {
    run(sconce, 'bake', source);
  }
  const shown = view.shown ?? JSON.parse(readFileSync(source));
  run(sconce, 'export', source, '-o', file, ...options);
  // `sconce render` shows the start zone.
  const zones = shown.zones.map((each) => ({ ...each, start: each.id === zone }));
  writeFileSync(source, JSON.stringify({ ...shown, zones }));
  const camera = { eye, target, cell: level.grid.metres_per_cell ?? 1 };
  const picture = inFolder(`${name}.png`);
  const seen = blend
    ? renderBlend(source, picture, camera, blend)
    : renderView(sconce, source, picture, camera, ...(platform ? [`--platform=${platform}`] : []));
  return { name, file, zone, blend, platform, ...seen };
}

await drawInThree(chromium, folder, views.map(prepare));
for (const { name } of views) {
  const { error } = compare(inFolder(`${name}.png`), inFolder(`${name}-three.png`));
  console.log(`three.js example, ${name}: mean error ${error.toFixed(2)}/255`);
  if (!(error < MAX_ERROR)) {
    console.error(`That is not under ${MAX_ERROR}/255`);
    process.exitCode = 1;
  }
}
