// Runs in the browser, in place of the example's main.js, and draws each view. One with a `zone` is
// drawn by the example's shader, and any other as GLTFLoader leaves it, on its `background`.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Level } from './level.js';

async function draw(renderer, url, view) {
  const { zone, blend, platform, background, eye, target, size, fov, near, far } = view;
  const camera = new THREE.PerspectiveCamera(fov, size[0] / size[1], near, far);
  camera.position.set(...eye);
  camera.lookAt(...target);
  renderer.setSize(...size);
  if (zone) {
    const level = await Level.load(url);
    level.enter(level.facts.zones.find(({ id }) => id === zone));
    if (blend) {
      const [from, to] = blend.names.map((name) => level.scenarios.find((s) => s.name === name));
      level.blend(from, to, blend.amount);
    }
    if (platform) {
      // Drawn first, since a game also switches the look of materials that are in use.
      level.draw(renderer, camera);
      level.showAs(platform);
    }
    level.draw(renderer, camera);
  } else {
    const { scene } = await new GLTFLoader().loadAsync(url);
    renderer.setClearColor(`rgb(${background})`);
    renderer.render(scene, camera);
  }
  return renderer.domElement.toDataURL().split(',')[1];
}

const report = { pngs: [] };
try {
  const renderer = new THREE.WebGLRenderer();
  for (const [i, view] of (await (await fetch('views.json')).json()).entries()) {
    report.pngs.push(await draw(renderer, `${i}.glb`, view));
  }
} catch (error) {
  report.failure = error.stack;
}
await fetch('report', { method: 'POST', body: JSON.stringify(report) });
