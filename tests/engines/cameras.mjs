// Finds places from which a level fills the picture, in its merged GLB export.
import { readFileSync } from 'node:fs';
import { FIELD_OF_VIEW } from './pictures.mjs';
import { add, cross, dot, unit } from './vectors.mjs';

const [COLUMNS, ROWS] = [32, 18];
const CANDIDATES = 60;
const DISTANCES = [0.03, 0.06, 0.12, 0.25, 0.5]; // in diagonals of the level

const normalOf = ({ corners: [a, b, c] }) => cross(add(b, a, -1), add(c, a, -1));

function readTriangles(file) {
  const bytes = readFileSync(file);
  const jsonEnd = 20 + bytes.readUInt32LE(12);
  const gltf = JSON.parse(bytes.subarray(20, jsonEnd));
  const startOf = ({ bufferView, byteOffset }) =>
    jsonEnd + 8 + gltf.bufferViews[bufferView].byteOffset + byteOffset;
  const primitives = gltf.nodes
    .filter(({ extras }) => extras.sconce.kind === 'merged' && extras.sconce.visible)
    .flatMap(({ mesh }) => gltf.meshes[mesh].primitives);
  return primitives.flatMap(({ attributes, indices, material }) => {
    const positions = startOf(gltf.accessors[attributes.POSITION]);
    const lights = startOf(gltf.accessors[attributes._LIGHT]);
    const vertex = (i) => bytes.readUInt16LE(startOf(gltf.accessors[indices]) + 2 * i);
    const corner = (i) => [0, 4, 8].map((at) => bytes.readFloatLE(positions + 12 * vertex(i) + at));
    const isLit = (i) => bytes.readUIntLE(lights + 4 * vertex(i), 3) > 0;
    return Array.from({ length: gltf.accessors[indices].count / 3 }, (_, i) => ({
      corners: [corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)],
      lit: [0, 1, 2].some((k) => isLit(3 * i + k)),
      twoSided: gltf.materials[material].doubleSided,
    }));
  });
}

// Favours a full picture, and then one with much in it. Backs and black faces count as empty.
function score(triangles, { eye, target }) {
  const forward = unit(add(target, eye, -1));
  const right = unit(cross(forward, [0, 1, 0]));
  const up = cross(right, forward);
  const focal = ROWS / 2 / Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
  const depths = new Array(COLUMNS * ROWS).fill(Infinity);
  const seen = new Array(COLUMNS * ROWS).fill(null);
  for (const triangle of triangles) {
    const points = triangle.corners
      .map((corner) => add(corner, eye, -1))
      .map((p) => [focal * dot(p, right), focal * dot(p, up), dot(p, forward)]);
    if (points.every((p) => p[2] <= 0)) {
      continue;
    }
    const inFront = points.every((p) => p[2] > 0);
    const range = (axis, size) => {
      const places = inFront ? points.map((p) => p[axis] / p[2] + size / 2) : [0, size];
      return [Math.max(Math.ceil(Math.min(...places)), 0), Math.min(Math.max(...places), size - 1)];
    };
    const [[left, rightmost], [bottom, top]] = [range(0, COLUMNS), range(1, ROWS)];
    const sides = points.map((p, i) => cross(p, points[(i + 1) % 3]));
    const volume = dot(sides[0], points[2]);
    for (let y = bottom; y <= top; y++) {
      for (let x = left; x <= rightmost; x++) {
        const weights = sides.map((side) => dot(side, [x - COLUMNS / 2, y - ROWS / 2, 1]) / volume);
        const depth = 1 / (weights[0] + weights[1] + weights[2]);
        if (weights.every((weight) => weight >= 0) && depth < depths[y * COLUMNS + x]) {
          depths[y * COLUMNS + x] = depth;
          seen[y * COLUMNS + x] =
            triangle.lit && (volume > 0 || triangle.twoSided) ? triangle : null;
        }
      }
    }
  }
  const filled = seen.filter(Boolean);
  return (filled.length / seen.length) ** 3 * new Set(filled).size;
}

/** The best `count` of some cameras in front of the level's faces; in metres. */
export function findCameras(file, count) {
  const triangles = readTriangles(file).filter((each) => Math.hypot(...normalOf(each)) > 0);
  if (triangles.length === 0) {
    throw new Error(`${file} shows nothing`);
  }
  const extreme = (pick) =>
    triangles.map(({ corners }) => corners[0]).reduce((a, b) => a.map((x, i) => pick(x, b[i])));
  const diagonal = Math.hypot(...add(extreme(Math.max), extreme(Math.min), -1)) || 1;
  const cameras = Array.from({ length: CANDIDATES }, (_, i) => {
    const triangle = triangles[Math.floor(((i + 0.5) / CANDIDATES) * triangles.length)];
    const target = triangle.corners.reduce((sum, corner) => add(sum, corner, 1 / 3), [0, 0, 0]);
    const aside = [0.8 * Math.cos(2.4 * i), 0.3, 0.8 * Math.sin(2.4 * i)];
    const away = unit(add(unit(normalOf(triangle)), aside));
    const camera = { target, eye: add(target, away, diagonal * DISTANCES[i % DISTANCES.length]) };
    return { ...camera, score: score(triangles, camera) };
  });
  return cameras.sort((a, b) => b.score - a.score).slice(0, count);
}
