// Usage: node three.mjs SCONCE CHROMIUM FOLDER
// Compares the three.js example with `sconce render`, and leaves the pictures in the folder.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { listen, sendFile } from '../../examples/three/serve.js';

const MOST_ERROR = 3; // of 255
const PATIENCE_MS = 300_000;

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
const cave = { level: village, zone: zoneWith('lantern'), eye: [16, 1.5, -9], target: [17, 1, -15] };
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

const files = { '/main.js': beside('three-page.js') };

function place(name, contents) {
  files[`/${name}`] = path.join(folder, name);
  if (contents) {
    writeFileSync(files[`/${name}`], contents);
  }
  return files[`/${name}`];
}

function prepare({ name, level, shown = level, zone, eye, target, options = [] }) {
  const run = (...words) => execFileSync(sconce, words, { stdio: 'pipe' });
  const source = place(`${name}.sconce`, JSON.stringify(level));
  run('export', source, '-o', place(`${name}.glb`), ...options);
  // `sconce render` shows the start zone.
  const zones = shown.zones.map((each) => ({ ...each, start: each.id === zone }));
  writeFileSync(source, JSON.stringify({ ...shown, zones }));
  const camera = [`--eye=${eye}`, `--target=${target}`, '--size=640x360'];
  run('render', source, '-o', place(`${name}.png`), ...camera);
  return { name, zone, eye, target };
}

function openBrowser(address) {
  const options = [
    '--headless',
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    `--user-data-dir=${path.join(folder, 'profile')}`,
    // It talks to our server and to nothing else.
    '--disable-background-networking',
    '--disable-component-update',
    '--no-proxy-server',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    // Chromium has no sandbox for root.
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
  ];
  return spawn(chromium, [...options, address], { stdio: 'ignore', timeout: PATIENCE_MS });
}

async function runPage() {
  let report = { results: [], failure: 'Chromium ended before the page reported' };
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') {
      return sendFile(request, response, files);
    }
    report = await json(request);
    response.end();
    browser.kill();
  });
  const browser = openBrowser(await listen(server));
  await once(browser, 'exit');
  server.closeAllConnections();
  server.close();
  return report;
}

place('views.json', JSON.stringify(views.map(prepare)));
const { results, failure } = await runPage();
for (const { name, error, calls, png } of results) {
  place(`${name}-three.png`, Buffer.from(png, 'base64'));
  console.log(`three.js, ${name}: mean error ${error.toFixed(2)}/255, ${calls} draw calls`);
}
if (failure || !results.every(({ error }) => error < MOST_ERROR)) {
  console.error(failure ?? `A mean error is not under ${MOST_ERROR}/255`);
  process.exitCode = 1;
}
