// Usage: node raylib.mjs SCONCE EXAMPLE FOLDER LEVEL...
// Compares each level in examples/raylib with `sconce render`: whole through the helper, and with
// only what a loader can show through LoadModel(). Needs a display.
import path from 'node:path';
import { camerasOf, reportMean, writePlainLevel } from './views.mjs';
import { MAX_ERROR, compare, renderView, run } from './pictures.mjs';

const MAX_HELPER_ERROR = 2;
const [sconce, example, folder, ...levels] = process.argv.slice(2);
const inFolder = (name) => path.join(folder, name);

function measure(level, name, cameras, plain) {
  const file = inFolder(`${name}.glb`);
  run(sconce, 'export', level, '-o', file, '--platform', 'raylib');
  const comparisons = cameras.map((camera, i) => {
    const [ours, theirs] = ['', '-raylib'].map((end) => inFolder(`${name}-${i + 1}${end}.png`));
    const { size } = renderView(sconce, level, ours, camera, `--fog=${plain ? 'off' : 'on'}`);
    const view = [
      '--eye',
      `${camera.eye}`,
      '--target',
      `${camera.target}`,
      '--size',
      size.join('x'),
    ];
    run(example, file, ...view, '--screenshot', theirs, ...(plain ? ['--plain'] : []));
    return (side) => compare(ours, theirs, [camera.background, [0, 0, 0]], side);
  });
  const inSquares = (side) => comparisons.map((each) => each(side));
  // LoadModel() makes no mipmaps, so distant single pixels differ.
  reportMean(`raylib, ${name}`, inSquares(1), plain ? Infinity : MAX_HELPER_ERROR);
  if (plain) {
    reportMean(`raylib, ${name}, in squares of 4×4`, inSquares(4), MAX_ERROR);
  }
}

for (const source of levels) {
  const stem = path.basename(source, '.sconce');
  const plain = inFolder(`${stem}-plain.sconce`);
  writePlainLevel(source, plain);
  const cameras = camerasOf(sconce, plain, inFolder(`${stem}-merged.glb`));
  measure(source, `${stem}-helper`, cameras, false);
  measure(plain, `${stem}-LoadModel`, cameras, true);
}
