// Sconce's own picture of a view, and how far another is from it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';

export const FIELD_OF_VIEW = 50; // of `sconce render`, in degrees from bottom to top
export const MAX_ERROR = 3; // of 255
const SIZE = [640, 360];

export const run = (program, ...words) =>
  execFileSync(program, words, { stdio: 'pipe', encoding: 'utf8', maxBuffer: Infinity });

export const pixelsOf = (file) => PNG.sync.read(readFileSync(file)).data;

/** `eye` and `target` are in cells. Returns the same camera for an engine, in metres. */
export function renderView(sconce, level, picture, { eye, target, cell }, ...options) {
  const camera = [`--eye=${eye}`, `--target=${target}`, `--size=${SIZE.join('x')}`];
  run(sconce, 'render', level, '-o', picture, ...camera, ...options);
  const distance = cell * Math.hypot(...eye.map((x, i) => x - target[i]));
  return {
    eye: eye.map((x) => x * cell),
    target: target.map((x) => x * cell),
    size: SIZE,
    fov: FIELD_OF_VIEW,
    near: distance / 200,
    far: distance * 200,
  };
}

/** The mean colour of each square of `side` pixels. */
function blocksOf(file, side) {
  const { width, height, data } = PNG.sync.read(readFileSync(file));
  const blocks = Array.from({ length: (width * height) / side ** 2 }, () => [0, 0, 0]);
  for (let i = 0; i < width * height; i++) {
    const [x, y] = [i % width, i / width].map((place) => Math.floor(place / side));
    [0, 1, 2].forEach((c) => (blocks[(y * width) / side + x][c] += data[4 * i + c] / side ** 2));
  }
  return blocks;
}

/** The mean error of 255, and the share of the picture that it is over: where either shows
 * something other than the `ignored` colours. */
export function compare(first, second, ignored = [], blockSide = 1) {
  const [a, b] = [blocksOf(first, blockSide), blocksOf(second, blockSide)];
  const distance = (p, q) => p.reduce((sum, x, c) => sum + Math.abs(x - q[c]), 0) / 3;
  const errors = a.flatMap((color, i) =>
    ignored.some((each) => distance(color, each) < 1 && distance(b[i], each) < 1)
      ? []
      : [distance(color, b[i])],
  );
  const sum = errors.reduce((total, error) => total + error, 0);
  return { error: sum / Math.max(errors.length, 1), share: errors.length / a.length };
}
