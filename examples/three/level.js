// A level exported from Sconce, with its frames of light, the fog and sky of a zone, and regions.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { createFog, createMaterial } from './material.js';

const VERSION = 1;
const LIGHT_FRAMES_A_SECOND = 10;

function meshesOf(node) {
  return node.getObjectsByProperty('isMesh', true);
}

function showLightFrame({ geometry }, frame) {
  geometry.setAttribute('light', geometry.getAttribute(frame ? `_light_${frame}` : '_light'));
}

function restyle(node, fog) {
  const made = new Map();
  for (const mesh of meshesOf(node)) {
    if (!made.has(mesh.material)) {
      made.set(mesh.material, createMaterial(mesh.material, fog));
    }
    mesh.material = made.get(mesh.material);
    showLightFrame(mesh, 0);
  }
}

async function loadSky(parser, zone) {
  const sky = (await parser.getDependency('mesh', zone.sky)).clone();
  restyle(sky, createFog());
  meshesOf(sky).forEach((mesh) => (mesh.material.side = THREE.DoubleSide));
  sky.rotation.y = -THREE.MathUtils.degToRad(zone.sky_yaw);
  const reach = new THREE.Box3().setFromObject(sky).expandByPoint(new THREE.Vector3());
  sky.userData.far = 2 * reach.getSize(new THREE.Vector3()).length();
  return sky;
}

export class Level {
  #fog = createFog();
  #background = new THREE.Color(0);
  #skies = new Map();
  #nodes = []; // each with the extras that say what it is

  static async load(url) {
    const { scene, parser } = await new GLTFLoader().loadAsync(url);
    const level = new Level(scene);
    for (const zone of level.facts.zones.filter((each) => 'sky' in each)) {
      level.#skies.set(zone, await loadSky(parser, zone));
    }
    return level;
  }

  constructor(scene) {
    this.scene = scene;
    scene.traverse((node) => this.#nodes.push({ ...node.userData.sconce, node }));
    this.facts = this.find('level')[0];
    if (this.facts?.version !== VERSION) {
      throw new Error(`this is not an export of Sconce in version ${VERSION}`);
    }
    this.regions = this.find('region');
    this.flickering = this.#nodes.filter((each) => each.light_frames);
    this.#nodes.filter((each) => each.visible === false).forEach((e) => (e.node.visible = false));
    restyle(scene, this.#fog);
    const start = this.facts.zones.find((zone) => zone.start);
    if (start) {
      this.enter(start);
    }
  }

  /** The extras of the nodes of one kind, each with its `node`. */
  find(kind) {
    return this.#nodes.filter((each) => each.kind === kind);
  }

  playerStart() {
    const kind = this.facts.profile.classes.find(({ role }) => role === 'player_start');
    const start = this.find('object').find((each) => each.class === kind?.name);
    return start?.node.position ?? new THREE.Vector3();
  }

  /** Switches to a zone's fog, at detail Max, and to its sky. */
  enter(zone) {
    this.zone = zone;
    const color = zone.fog_mode === 'lantern' ? '#000000' : zone.fog_color;
    this.#background.set(zone.fog_color);
    this.#fog.fogColor.value.set(color).convertLinearToSRGB();
    this.#fog.fogRange.value.set(...zone.fog_max);
    this.#fog.fogOn.value = zone.fog_mode !== 'none';
    this.#fog.fogPerVertex.value = zone.fog_mode === 'vertex';
  }

  /** The regions that a camera draws, as bits; 0 for all. */
  maskAt({ x, z }) {
    const { grid, regions, metres_per_cell: cell } = this.facts;
    const column = Math.floor(x / cell) - grid.origin[0];
    const row = Math.floor(z / cell) - grid.origin[1];
    if (column < 0 || column >= grid.width || row < 0 || row >= grid.height) {
      return 0;
    }
    return regions.masks[parseInt(regions.cells[row]?.[column] ?? '0', 32)] ?? 0;
  }

  draw(renderer, camera, seconds = 0) {
    const mask = this.maskAt(camera.position);
    for (const { node, region } of this.regions) {
      node.visible = mask === 0 || ((mask >>> region) & 1) === 1;
    }
    const frame = Math.floor(seconds * LIGHT_FRAMES_A_SECOND);
    for (const { node, light_frames: count } of this.flickering) {
      meshesOf(node).forEach((mesh) => showLightFrame(mesh, frame % count));
    }
    renderer.autoClear = false;
    renderer.setClearColor(this.#background);
    renderer.clear();
    this.#drawSky(renderer, camera);
    renderer.render(this.scene, camera);
  }

  #drawSky(renderer, camera) {
    const sky = this.#skies.get(this.zone);
    if (sky) {
      const { far } = sky.userData;
      const centred = new THREE.PerspectiveCamera(camera.fov, camera.aspect, far / 1000, far);
      centred.quaternion.copy(camera.quaternion);
      renderer.render(sky, centred);
      renderer.clearDepth();
    }
  }
}
