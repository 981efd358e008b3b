// Usage: node three.mjs SCONCE CHROMIUM FOLDER
// Compares the three.js example with `sconce render`, and leaves the pictures in the folder.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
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
];

const inFolder = (name) => path.join(folder, name);

function prepare({ name, level, shown = level, zone, eye, target, options = [] }) {
  const [source, file] = [inFolder(`${name}.sconce`), inFolder(`${name}.glb`)];
  writeFileSync(source, JSON.stringify(level));
  run(sconce, 'export', source, '-o', file, ...options);
  // `sconce render` shows the start zone.
  const zones = shown.zones.map((each) => ({ ...each, start: each.id === zone }));
  writeFileSync(source, JSON.stringify({ ...shown, zones }));
  const camera = { eye, target, cell: level.grid.metres_per_cell ?? 1 };
  return { name, file, zone, ...renderView(sconce, source, inFolder(`${name}.png`), camera) };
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
