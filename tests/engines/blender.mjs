// Usage: node blender.mjs SCONCE BLENDER FOLDER
// Has Blender import exports and save what it holds as OBJ, and checks the triangles and colours in
// that against the level file.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { run } from './pictures.mjs';

const MAX_ERROR = 1.5; // of 255: Blender may keep colours as bytes
const [sconce, blender, folder] = process.argv.slice(2);
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

// Blender has no option that imports or exports, only calls of its operators. Its glTF importer of
// version 3.4 fails with NumPy 1.24 when it is asked to keep the normals.
function importCall(file) {
  return file.endsWith('.obj')
    ? `wm.obj_import(filepath=${JSON.stringify(file)})`
    : `import_scene.gltf(filepath=${JSON.stringify(file)}, import_shading='SMOOTH')`;
}

function throughBlender(level, name, ...options) {
  const file = path.join(folder, name);
  const saved = `${file}-blender.obj`;
  run(sconce, 'export', level, '-o', file, ...options);
  const calls = [
    'wm.read_factory_settings(use_empty=True)',
    importCall(file),
    `wm.obj_export(filepath=${JSON.stringify(saved)}, export_colors=True, export_materials=False)`,
  ];
  const script = ['import bpy', ...calls.map((call) => `bpy.ops.${call}`)].join('; ');
  run(blender, '-b', '--factory-startup', '--python-exit-code', '1', '--python-expr', script);
  const lines = readFileSync(saved, 'utf8').split('\n');
  const numbers = (line) => line.split(' ').slice(1).map(Number);
  return {
    vertices: lines.filter((line) => line.startsWith('v ')).map(numbers),
    triangles: lines.filter((line) => line.startsWith('f ')).length,
  };
}

// The corners of the tile "Lit" and of the mirrored one, in metres, with their final bytes.
const CORNERS = [
  [
    [0, 0, 0],
    [128, 128, 128],
  ],
  [
    [0, 0, 2],
    [64, 64, 64],
  ],
  [
    [2, 0, 2],
    [255, 129, 0],
  ],
  [
    [2, 0, 0],
    [0, 32, 127],
  ],
  [
    [-4, 0, 2],
    [128, 128, 128],
  ],
];

function checkGame(name, triangles, ...options) {
  const found = throughBlender(beside('../editor/exchange/levels/game.sconce'), name, ...options);
  assert.equal(found.triangles, triangles, `${name}: triangles`);
  for (const [place, bytes] of CORNERS) {
    const there = found.vertices.filter((v) => place.every((x, i) => Math.abs(v[i] - x) < 1e-3));
    const fits = (vertex) =>
      bytes.every((byte, i) => Math.abs(255 * vertex[3 + i] - Math.min(2 * byte, 255)) < MAX_ERROR);
    assert.ok(there.some(fits), `${name}: ${bytes} at ${place}, not ${there.join(' or ')}`);
  }
  console.log(`Blender, ${name}: ${triangles} triangles and their colours`);
}

function checkVillage() {
  const file = beside('../../data/examples/village.sconce');
  const { meshes, objects } = JSON.parse(readFileSync(file));
  const ofObjects = objects
    .flatMap(({ mesh }) => meshes.find(({ id }) => id === mesh)?.parts ?? [])
    .reduce((sum, part) => sum + part.triangles, 0);
  const wanted = JSON.parse(run(sconce, 'info', file, '--json')).triangles + ofObjects;
  assert.equal(throughBlender(file, 'village.glb', '--merge').triangles, wanted);
  console.log(`Blender, village.glb: ${wanted} triangles`);
}

checkGame('game.glb', 14);
checkGame('game-merged.gltf', 14, '--merge', '--lights');
checkGame('game.obj', 12); // without the invisible tile
checkVillage();
