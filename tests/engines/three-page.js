// Runs in the browser, in place of the example's main.js: draws each view and reports how far it is
// from Sconce's picture.
import * as THREE from 'three';
import { Level } from './level.js';

const FIELD_OF_VIEW = 50; // of `sconce render`, in degrees from bottom to top

function pixelsOf(image) {
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data;
}

function meanError(ours, theirs) {
  let sum = 0;
  for (let i = 0; i < ours.length; i++) {
    sum += i % 4 < 3 ? Math.abs(ours[i] - theirs[i]) : 0;
  }
  return sum / ((ours.length / 4) * 3);
}

async function compare(renderer, { name, zone, eye, target }) {
  const level = await Level.load(`${name}.glb`);
  level.enter(level.facts.zones.find(({ id }) => id === zone));
  const wanted = await new THREE.ImageLoader().loadAsync(`${name}.png`);
  const cell = level.facts.metres_per_cell;
  const aspect = wanted.width / wanted.height;
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, aspect, 0.05 * cell, 500 * cell);
  camera.position.set(...eye).multiplyScalar(cell);
  camera.lookAt(new THREE.Vector3(...target).multiplyScalar(cell));
  renderer.setSize(wanted.width, wanted.height);
  level.draw(renderer, camera);
  return {
    name,
    error: meanError(pixelsOf(renderer.domElement), pixelsOf(wanted)),
    calls: renderer.info.render.calls,
    png: renderer.domElement.toDataURL().split(',')[1],
  };
}

const report = { results: [] };
try {
  const renderer = new THREE.WebGLRenderer();
  for (const view of await (await fetch('views.json')).json()) {
    report.results.push(await compare(renderer, view));
  }
} catch (error) {
  report.failure = error.stack;
}
await fetch('report', { method: 'POST', body: JSON.stringify(report) });
