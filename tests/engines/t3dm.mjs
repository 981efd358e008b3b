// Reads what Tiny3D's converter writes, and draws it as the Nintendo 64 would, without fog or dither.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { add, cross, dot, unit } from './vectors.mjs';

const VERSION = 4;
const UNITS_A_METRE = 64;
const [CULL_BACK, TEXTURED] = [1 << 4, 1 << 1];
const RESTART = 0x8000;

function readMaterial(file, at, textAt, assets) {
  const flags = file.readUInt32BE(at + 0x1c);
  const sprite = flags & TEXTURED ? textAt(file.readUInt32BE(at + 0x38)) : null;
  const axis = (start) => ({ mirror: file[start + 10], clamp: file[start + 11] });
  const otherMode = file.readBigUInt64BE(at + 8);
  return {
    png:
      sprite &&
      PNG.sync.read(readFileSync(path.join(assets, sprite.replace(/^rom:|sprite$/g, '') + 'png'))),
    axes: [axis(at + 0x48), axis(at + 0x54)],
    oneSided: Boolean(flags & CULL_BACK),
    blended: file.readUInt32BE(at + 0x18) !== 0,
    cutOut: Boolean(otherMode & 3n),
    filtered: Boolean((otherMode >> 44n) & 3n),
    opacity: file[at + 0x22] & 1 ? file[at + 0x27] / 255 : 1,
  };
}

// Vertices are stored in pairs.
function readVertex(file, start, index) {
  const [at, second] = [start + 32 * (index >> 1), index & 1];
  return {
    position: [0, 2, 4].map((i) => file.readInt16BE(at + 8 * second + i) / UNITS_A_METRE),
    color: [0, 1, 2, 3].map((i) => file[at + 16 + 4 * second + i] / 255),
    texel: [0, 2].map((i) => file.readInt16BE(at + 24 + 4 * second + i) / 32),
  };
}

// A part has a list, a sequence and up to four sets of strips.
function readCorners(file, part, indices) {
  let at = indices + file.readUInt32BE(part + 8);
  const corners = [...file.subarray(at, (at += file.readUInt16BE(part + 12)))];
  corners.push(...Array.from({ length: 3 * file[part + 21] }, (_, i) => file[part + 20] + i));
  for (const count of file.subarray(part + 16, part + 20)) {
    let strip = [];
    at = Math.ceil(at / 8) * 8;
    for (let i = 0; i < count; i++, at += 2) {
      const index = file.readUInt16BE(at);
      strip = [...(index & RESTART ? [] : strip), index & ~RESTART];
      const [a, b, c] = strip.slice(-3);
      corners.push(...(strip.length < 3 ? [] : strip.length % 2 ? [a, b, c] : [b, a, c]));
    }
  }
  return corners;
}

/** Its triangles, in the order in which they are drawn. The PNGs are in the folder `assets`. */
export function readT3dm(name, assets) {
  const file = readFileSync(name);
  if (file[3] !== VERSION) {
    throw new Error(`${name} has version ${file[3]}, and only ${VERSION} can be read`);
  }
  const chunks = Array.from({ length: file.readUInt32BE(4) }, (_, i) => 0x2c + 4 * i);
  const ofType = (type) =>
    chunks.filter((at) => file[at] === type.charCodeAt(0)).map((at) => file.readUIntBE(at + 1, 3));
  const texts = file.readUInt32BE(0x18);
  const textAt = (at) => file.toString('utf8', texts + at, file.indexOf(0, texts + at));
  const materials = ofType('M').map((at) => readMaterial(file, at, textAt, assets));
  const [[vertices], [indices]] = [ofType('V'), ofType('I')];
  const triangles = [];
  for (const object of ofType('O')) {
    const [name, material] = [
      textAt(file.readUInt32BE(object)),
      materials[file.readUInt32BE(object + 8)],
    ];
    const cache = [];
    for (let i = 0, part = object + 0x20; i < file.readUInt16BE(object + 4); i++, part += 24) {
      for (let each = 0; each < file.readUInt16BE(part + 4); each++) {
        cache[file.readUInt16BE(part + 6) + each] = readVertex(
          file,
          vertices + file.readUInt32BE(part),
          each,
        );
      }
      const corners = readCorners(file, part, indices).map((index) => cache[index]);
      for (let first = 0; first < corners.length; first += 3) {
        triangles.push({ name, material, corners: corners.slice(first, first + 3) });
      }
    }
  }
  return triangles;
}

function wrap(texel, size, { mirror, clamp }) {
  const within = ((texel % (2 * size)) + 2 * size) % (2 * size);
  if (clamp) {
    return Math.min(Math.max(texel, 0), size - 1);
  }
  return within < size ? within : mirror ? 2 * size - 1 - within : within - size;
}

function sample({ png, axes, filtered }, [s, t]) {
  if (!png) {
    return [255, 255, 255, 255];
  }
  const [x, y] = [Math.floor(s), Math.floor(t)];
  const at = (right, down) => {
    const start =
      4 * (wrap(y + down, png.height, axes[1]) * png.width + wrap(x + right, png.width, axes[0]));
    return [...png.data.subarray(start, start + 4)];
  };
  if (!filtered) {
    return at(0, 0);
  }
  const far = s - x + t - y > 1 ? 1 : 0;
  const [corner, across, down] = [at(far, far), at(1 - far, far), at(far, 1 - far)];
  const [u, v] = [Math.abs(s - x - far), Math.abs(t - y - far)];
  return corner.map((each, c) => each + u * (across[c] - each) + v * (down[c] - each));
}

/** A PNG file of them. `view` is as `renderView` returns it. */
export function drawT3dm(triangles, { eye, target, size: [width, height], fov }, background) {
  const forward = unit(add(target, eye, -1));
  const right = unit(cross(forward, [0, 1, 0]));
  const up = cross(right, forward);
  const focal = height / 2 / Math.tan((fov * Math.PI) / 360);
  const depths = new Array(width * height).fill(Infinity);
  const png = new PNG({ width, height });
  depths.forEach((_, i) => png.data.set([...background, 255], 4 * i));
  for (const { corners, material } of triangles) {
    const points = corners
      .map(({ position }) => add(position, eye, -1))
      .map((p) => [focal * dot(p, right), -focal * dot(p, up), dot(p, forward)]);
    const sides = points.map((_, i) => cross(points[(i + 1) % 3], points[(i + 2) % 3]));
    const volume = dot(sides[0], points[0]);
    const isBeyond = (side, axis) =>
      [1, -1].some((sign) => points.every((p) => sign * p[axis] > (p[2] * side) / 2));
    if (
      points.every((p) => p[2] <= 0) ||
      [width, height].some(isBeyond) ||
      (material.oneSided && volume >= 0)
    ) {
      continue;
    }
    const [[left, last], [top, bottom]] = [width, height].map((side, axis) => {
      const places = points.every((p) => p[2] > 0)
        ? points.map((p) => p[axis] / p[2] + side / 2)
        : [0, side];
      return [
        Math.max(Math.floor(Math.min(...places)), 0),
        Math.min(Math.max(...places), side - 1),
      ];
    });
    const weights = [0, 0, 0];
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= last; x++) {
        for (let i = 0; i < 3; i++) {
          weights[i] =
            (sides[i][0] * (x + 0.5 - width / 2) +
              sides[i][1] * (y + 0.5 - height / 2) +
              sides[i][2]) /
            volume;
        }
        const pixel = y * width + x;
        const depth = 1 / (weights[0] + weights[1] + weights[2]);
        if (Math.min(weights[0], weights[1], weights[2]) < 0 || !(depth < depths[pixel])) {
          continue;
        }
        const between = (key) =>
          corners[0][key].map(
            (_, c) =>
              depth *
              dot(
                weights,
                corners.map((each) => each[key][c]),
              ),
          );
        const [texel, shade] = [sample(material, between('texel')), between('color')];
        const alpha = (texel[3] / 255) * shade[3] * material.opacity;
        if (material.cutOut && alpha < 0.5) {
          continue;
        }
        const share = material.blended ? alpha : 1;
        [0, 1, 2].forEach((c) => {
          const behind = png.data[4 * pixel + c];
          png.data[4 * pixel + c] = Math.round(behind + share * (texel[c] * shade[c] - behind));
        });
        depths[pixel] = material.blended ? depths[pixel] : depth;
      }
    }
  }
  return PNG.sync.write(png);
}
