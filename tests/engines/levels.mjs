// Usage: node levels.mjs SCONCE three|blender PROGRAM FOLDER LEVEL...
// Compares each level's export, as the engine loads it with no help, with `sconce render`.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { drawInThree } from './browser.mjs';
import { findCameras } from './cameras.mjs';
import { MAX_ERROR, compare, pixelsOf, renderView, run } from './pictures.mjs';

const VIEWS_A_LEVEL = 3;
const BLACK = [0, 0, 0];
// Cycles has no mipmaps, so its single pixels differ, and it blends in linear space.
const ENGINES = {
  three: { blockSide: 1, maxError: MAX_ERROR },
  blender: { blockSide: 4, maxError: 6 },
};
const [sconce, engine, program, folder, ...levels] = process.argv.slice(2);
const { blockSide, maxError } = ENGINES[engine];
const inFolder = (name) => path.join(folder, name);

// A loader alone draws no fog, sky or sprite, culls no region and lights no object.
function writePlainLevel(source, file) {
  const level = JSON.parse(readFileSync(source));
  delete level.regions;
  delete level.objects;
  level.zones?.forEach((zone) => delete zone.sky);
  writeFileSync(file, JSON.stringify(level));
}

function backgroundOf(level) {
  const picture = inFolder('background.png');
  const upwards = ['--eye=0,50000,0', '--target=1,50010,0', '--size=1x1', '--fog=off'];
  run(sconce, 'render', level, '-o', picture, ...upwards);
  return [...pixelsOf(picture).subarray(0, 3)];
}

function prepare(source) {
  const stem = path.basename(source, '.sconce');
  const [level, file, merged] = ['-plain.sconce', '.glb', '-merged.glb'].map((end) =>
    inFolder(stem + end),
  );
  writePlainLevel(source, level);
  run(sconce, 'export', level, '-o', file);
  run(sconce, 'export', level, '-o', merged, '--merge');
  const cell = JSON.parse(readFileSync(inFolder(`${stem}.level.json`))).metres_per_cell;
  const background = backgroundOf(level);
  return findCameras(merged, VIEWS_A_LEVEL).map((camera, i) => {
    const name = `${stem}-${i + 1}`;
    const [eye, target] = [camera.eye, camera.target].map((place) => place.map((x) => x / cell));
    const view = renderView(
      sconce,
      level,
      inFolder(`${name}.png`),
      { eye, target, cell },
      '--fog=off',
    );
    // Blender takes minutes to import thousands of nodes.
    return { ...view, name, background, file: engine === 'blender' ? merged : file };
  });
}

function drawInBlender(views) {
  const script = fileURLToPath(new URL('blender-render.py', import.meta.url));
  const words = ['-b', '--factory-startup', '--python-exit-code', '1', '--python', script];
  run(program, ...words, '--', folder, JSON.stringify(views));
}

for (const source of levels) {
  const views = prepare(source);
  await (engine === 'three' ? drawInThree(program, folder, views) : drawInBlender(views));
  const results = views.map(({ name, background }) =>
    compare(
      inFolder(`${name}.png`),
      inFolder(`${name}-${engine}.png`),
      [background, BLACK],
      blockSide,
    ),
  );
  const total = (of) => results.reduce((sum, result) => sum + of(result), 0);
  const mean = total(({ error, share }) => error * share) / total(({ share }) => share);
  const each = results.map(
    ({ error, share }) => `${error.toFixed(2)} on ${Math.round(100 * share)} %`,
  );
  console.log(
    `${engine}, ${path.basename(source)}: mean error ${mean.toFixed(2)}/255 (${each.join(', ')})`,
  );
  if (!(mean < maxError)) {
    console.error(`That is not under ${maxError}/255`);
    process.exitCode = 1;
  }
}
