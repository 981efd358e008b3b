// The views in which a level is compared, and the report of their errors.
import { readFileSync, writeFileSync } from 'node:fs';
import { findCameras } from './cameras.mjs';
import { pixelsOf, run } from './pictures.mjs';

const VIEWS_A_LEVEL = 3;

/** A loader alone draws no fog, sky or sprite, culls no region and lights no object. */
export function writePlainLevel(source, file) {
  const level = JSON.parse(readFileSync(source));
  delete level.regions;
  delete level.objects;
  level.zones?.forEach((zone) => delete zone.sky);
  writeFileSync(file, JSON.stringify(level));
}

/** Writes the merged export `glb`. The cameras are in cells, and know the level's background. */
export function camerasOf(sconce, level, glb) {
  const beside = (suffix) => glb.replace(/\.glb$/, suffix);
  run(sconce, 'export', level, '-o', glb, '--merge');
  const cell = JSON.parse(readFileSync(beside('.level.json'))).metres_per_cell;
  const upwards = ['--eye=0,50000,0', '--target=1,50010,0', '--size=1x1', '--fog=off'];
  run(sconce, 'render', level, '-o', beside('.png'), ...upwards);
  const background = [...pixelsOf(beside('.png')).subarray(0, 3)];
  return findCameras(glb, VIEWS_A_LEVEL).map((camera) => {
    const [eye, target] = [camera.eye, camera.target].map((place) => place.map((x) => x / cell));
    return { eye, target, cell, background };
  });
}

/** Of results from `compare`. A mean that is too high fails the program. */
export function reportMean(title, results, maxError) {
  const total = (of) => results.reduce((sum, result) => sum + of(result), 0);
  const mean = total(({ error, share }) => error * share) / total(({ share }) => share);
  const each = results.map(
    ({ error, share }) => `${error.toFixed(2)} on ${Math.round(100 * share)} %`,
  );
  console.log(`${title}: mean error ${mean.toFixed(2)}/255 (${each.join(', ')})`);
  if (!(mean < maxError)) {
    console.error(`That is not under ${maxError}/255`);
    process.exitCode = 1;
  }
}
