// Flies through level.glb.
import * as THREE from 'three';
import { Level } from './level.js';

const EYE_HEIGHT = 1.6; // in cells, like the speed
const SPEED = 5;
const TURN_PER_PIXEL = 0.004;
const KEYS = { KeyW: [0, 0, -1], KeyS: [0, 0, 1], KeyA: [-1, 0, 0], KeyD: [1, 0, 0] };

const status = document.querySelector('output');
const level = await Level.load('level.glb').catch((error) => {
  status.textContent = `The level could not be loaded: ${error.message}`;
  throw error;
});
const cell = level.facts.metres_per_cell;
const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas') });
const camera = new THREE.PerspectiveCamera(50, 1, 0.05 * cell, 500 * cell);
camera.rotation.order = 'YXZ';

function standAt(position) {
  camera.position.copy(position).y += EYE_HEIGHT * cell;
}

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

const zones = document.querySelector('#zone');
for (const zone of level.facts.zones) {
  zones.add(new Option(zone.name || `Zone ${zone.id}`, zone.id, false, zone.start));
}
zones.onchange = () => {
  const zone = level.facts.zones[zones.selectedIndex];
  level.enter(zone);
  if (zone.start) {
    standAt(level.playerStart());
  } else if (zone.moves_player) {
    standAt(new THREE.Vector3(...zone.target));
    camera.rotation.set(0, -THREE.MathUtils.degToRad(zone.facing), 0);
  }
  zones.blur();
};

const [from, to, amount] = ['#from', '#to', '#amount'].map((id) => document.querySelector(id));
document.querySelector('#scenarios').hidden = level.scenarios.length < 2;
level.scenarios.forEach(({ name }, i) => {
  from.add(new Option(name));
  to.add(new Option(name, name, false, i === 1));
});
document.querySelector('#scenarios').oninput = ({ target }) => {
  const [first, second] = [from, to].map(({ selectedIndex }) => level.scenarios[selectedIndex]);
  level.blend(first, second, amount.valueAsNumber);
  if (target !== amount) {
    target.blur();
  }
};

// A grey ball goes ahead of the camera, to show the probes on something that moves.
const ball = new THREE.Mesh(new THREE.SphereGeometry(0.2 * cell));
if (level.facts.probes) {
  const own = new Float32Array(4 * ball.geometry.attributes.position.count).fill(0.4);
  ball.geometry.setAttribute('_light', new THREE.BufferAttribute(own, 4));
  level.scene.add(ball);
  level.lightByProbes(ball);
}

const looks = document.querySelector('#look');
looks.value = level.facts.profile.platform ?? 'none';
looks.onchange = () => {
  level.showAs(looks.value);
  looks.blur();
};
looks.onchange();

const held = new Set();
onkeydown = (event) => held.add(event.code);
onkeyup = (event) => held.delete(event.code);
onresize = resize;
renderer.domElement.onpointermove = ({ buttons, movementX, movementY }) => {
  if (buttons) {
    const pitch = camera.rotation.x - movementY * TURN_PER_PIXEL;
    camera.rotation.x = THREE.MathUtils.clamp(pitch, -Math.PI / 2, Math.PI / 2);
    camera.rotation.y -= movementX * TURN_PER_PIXEL;
  }
};

resize();
standAt(level.playerStart());
let before = 0;
renderer.setAnimationLoop((milliseconds) => {
  const step = (SPEED * cell * (milliseconds - before)) / 1000;
  before = milliseconds;
  for (const code of held) {
    if (code in KEYS) {
      camera.translateOnAxis(new THREE.Vector3(...KEYS[code]), step);
    }
  }
  camera.localToWorld(ball.position.set(0, -0.6 * cell, -2 * cell));
  level.draw(renderer, camera, milliseconds / 1000);
  const { calls, triangles } = level.cost;
  status.textContent = `${calls} draw calls, ${triangles} triangles`;
});
