// Usage: node levels.mjs SCONCE three|blender PROGRAM FOLDER LEVEL...
// Compares each level's export, as the engine loads it with no help, with `sconce render`.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { drawInThree } from './browser.mjs';
import { MAX_ERROR, compare, renderView, run } from './pictures.mjs';
import { camerasOf, reportMean, writePlainLevel } from './views.mjs';

const BLACK = [0, 0, 0];
// Cycles has no mipmaps, so its single pixels differ, and it blends in linear space.
const ENGINES = {
  three: { blockSide: 1, maxError: MAX_ERROR },
  blender: { blockSide: 4, maxError: 6 },
};
const [sconce, engine, program, folder, ...levels] = process.argv.slice(2);
const { blockSide, maxError } = ENGINES[engine];
const inFolder = (name) => path.join(folder, name);

function prepare(source, options) {
  const stem = path.basename(source, '.sconce') + options.join('');
  const [level, file, merged] = ['-plain.sconce', '.glb', '-merged.glb'].map((end) =>
    inFolder(stem + end),
  );
  writePlainLevel(source, level);
  run(sconce, 'export', level, '-o', file, ...options);
  return camerasOf(sconce, level, merged).map((camera, i) => {
    const name = `${stem}-${i + 1}`;
    const { background } = camera;
    const view = renderView(sconce, level, inFolder(`${name}.png`), camera, '--fog=off');
    // Blender takes minutes to import thousands of nodes.
    return {
      ...view,
      name,
      background,
      file: engine === 'blender' && options.length === 0 ? merged : file,
    };
  });
}

function drawInBlender(views) {
  const script = fileURLToPath(new URL('blender-render.py', import.meta.url));
  const words = ['-b', '--factory-startup', '--python-exit-code', '1', '--python', script];
  run(program, ...words, '--', folder, JSON.stringify(views));
}

const exports = levels.flatMap((source) => [[], ['--atlas']].map((options) => [source, options]));
for (const [source, options] of exports) {
  const views = prepare(source, options);
  await (engine === 'three' ? drawInThree(program, folder, views) : drawInBlender(views));
  const results = views.map(({ name, background }) =>
    compare(
      inFolder(`${name}.png`),
      inFolder(`${name}-${engine}.png`),
      [background, BLACK],
      blockSide,
    ),
  );
  reportMean(`${engine}, ${[path.basename(source), ...options].join(' ')}`, results, maxError);
}
