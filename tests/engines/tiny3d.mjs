// Usage: node tiny3d.mjs SCONCE CONVERTER FOLDER LEVEL...
// Runs Tiny3D's converter on each level's export, and compares a picture of what that writes with
// `sconce render --platform n64`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { MAX_ERROR, compare, renderView, run } from './pictures.mjs';
import { drawT3dm, readT3dm } from './t3dm.mjs';
import { camerasOf, reportMean, writePlainLevel } from './views.mjs';

// Positions are rounded to 1/64 of a metre, which moves texels by a pixel.
const BLOCK_SIDE = 4;
const LOOK = ['--fog=off', '--platform=n64', '--traits=modulation,textures,filter,geometry'];
const [sconce, converter, folder, ...levels] = process.argv.slice(2);

// Into the folder of a game, as the Makefiles of Tiny3D's examples do. Returns its triangles.
function convert(level, game) {
  const assets = path.join(game, 'assets');
  mkdirSync(assets, { recursive: true });
  run(sconce, 'export', level, '-o', path.join(assets, 'level.glb'), '--platform', 'n64');
  for (const model of readdirSync(assets).filter((name) => name.endsWith('.glb'))) {
    const words = [path.join('assets', model), model.replace(/glb$/, 't3dm')];
    const said = execFileSync(path.resolve(converter), words, { cwd: game, encoding: 'utf8' });
    if (said !== '') {
      throw new Error(`${model}: ${said}`);
    }
  }
  return readT3dm(path.join(game, 'level.t3dm'), assets);
}

for (const source of levels) {
  const stem = path.join(folder, path.basename(source, '.sconce'));
  const count = convert(source, `${stem}-whole`).length;
  writePlainLevel(source, `${stem}-plain.sconce`);
  const triangles = convert(`${stem}-plain.sconce`, `${stem}-game`);
  const cameras = camerasOf(sconce, `${stem}-plain.sconce`, `${stem}-merged.glb`);
  const results = cameras.map((camera, i) => {
    const [ours, theirs] = ['', '-tiny3d'].map((end) => `${stem}-n64-${i + 1}${end}.png`);
    const view = renderView(sconce, `${stem}-plain.sconce`, ours, camera, ...LOOK);
    writeFileSync(theirs, drawT3dm(triangles, view, camera.background));
    return compare(ours, theirs, [camera.background, [0, 0, 0]], BLOCK_SIDE);
  });
  reportMean(`tiny3d, ${path.basename(source)}, ${count} triangles`, results, MAX_ERROR);
}
