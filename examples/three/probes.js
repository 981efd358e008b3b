// The baked light at any point, from the light probes of a level exported from Sconce.
import * as THREE from 'three';

/** "#rrggbb" as three numbers from 0 to 1, with no conversion to linear. */
export function displayColor(text) {
  const [r, g, b] = [1, 3, 5].map((at) => parseInt(text.slice(at, at + 2), 16) / 255);
  return new THREE.Vector3(r, g, b);
}

export class Probes {
  #reach;
  #fade;
  #columns = new Map(); // the probes, by where they are on the ground

  /** `scenarios` have the cubes of each probe, in the order of the list. */
  constructor({ reach, fade, list }, scenarios) {
    this.#reach = reach;
    this.#fade = fade;
    list.forEach(({ position, planes }, i) => {
      const probe = {
        position: new THREE.Vector3(...position),
        planes: planes.map(([x, y, z, w]) => new THREE.Plane(new THREE.Vector3(x, y, z), w)),
        cubes: new Map(scenarios.map((each) => [each, each.cubes[i].map(displayColor)])),
      };
      const key = this.#key(probe.position, 0, 0);
      this.#columns.set(key, [...(this.#columns.get(key) ?? []), probe]);
    });
  }

  #key({ x, z }, east, south) {
    return `${Math.floor(x / this.#reach) + east} ${Math.floor(z / this.#reach) + south}`;
  }

  /** Those within twice the reach along the ground, each with its weight at the point. */
  #near(point) {
    const found = [];
    for (let cell = 0; cell < 25; cell++) {
      const key = this.#key(point, (cell % 5) - 2, Math.floor(cell / 5) - 2);
      for (const probe of this.#columns.get(key) ?? []) {
        const offset = point.clone().sub(probe.position);
        if (Math.hypot(offset.x, offset.z) < 2 * this.#reach) {
          const inside = Math.min(...probe.planes.map((plane) => plane.distanceToPoint(offset)));
          const nearness = Math.max(1 - offset.length() / this.#reach, 0);
          const weight = nearness ** 2 * THREE.MathUtils.clamp(inside / this.#fade, 0, 1);
          found.push({ probe, weight, outside: Math.max(offset.length() - this.#reach, -inside) });
        }
      }
    }
    return found;
  }

  /** Six factors, for +X, −X, +Y, −Y, +Z and −Z; or null if no probe is near. */
  cubeAt(point, { from, to, amount }) {
    const near = this.#near(point);
    if (near.length === 0) {
      return null;
    }
    let counted = near.filter(({ weight }) => weight > 0);
    if (counted.length === 0) {
      const nearest = near.reduce((best, each) => (each.outside < best.outside ? each : best));
      counted = [{ ...nearest, weight: 1 }];
    }
    const total = counted.reduce((sum, { weight }) => sum + weight, 0);
    const cube = Array.from({ length: 6 }, () => new THREE.Vector3());
    for (const { probe, weight } of counted) {
      const share = (2 * weight) / total; // a byte c means 2c/255
      cube.forEach((side, i) => {
        side.addScaledVector(probe.cubes.get(from)[i], share * (1 - amount));
        side.addScaledVector(probe.cubes.get(to)[i], share * amount);
      });
    }
    return cube;
  }
}
