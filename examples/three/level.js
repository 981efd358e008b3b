// A level exported from Sconce, with its frames of light, scenarios and probes, the fog and sky of
// a zone, and regions.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { ConsoleLook, TRAITS } from './console.js';
import { createMaterial, createShared, setLook } from './material.js';
import { Probes, displayColor } from './probes.js';

const VERSION = 1;
const LIGHT_FRAMES_A_SECOND = 10;

function meshesOf(node) {
  return node.getObjectsByProperty('isMesh', true);
}

/** Objects have only `_light`, and only the first scenario has further frames. */
function showLight({ geometry }, { from, to }, frame = 0) {
  const attributeOf = (scenario) => {
    const name = scenario?.attribute.toLowerCase() ?? '_light';
    return (
      geometry.getAttribute(name === '_light' && frame ? `_light_${frame}` : name) ??
      geometry.getAttribute('_light')
    );
  };
  geometry.setAttribute('light', attributeOf(from));
  geometry.setAttribute('otherLight', attributeOf(to));
}

function restyle(node, shared, cube) {
  const made = new Map();
  for (const mesh of meshesOf(node).filter(({ material }) => !material.isShaderMaterial)) {
    if (!made.has(mesh.material)) {
      made.set(mesh.material, createMaterial(mesh.material, shared, cube));
    }
    mesh.material = made.get(mesh.material);
    showLight(mesh, {});
  }
}

async function loadSky(parser, zone) {
  const sky = (await parser.getDependency('mesh', zone.sky)).clone();
  restyle(sky, createShared());
  meshesOf(sky).forEach((mesh) => (mesh.material.side = THREE.DoubleSide));
  sky.rotation.y = -THREE.MathUtils.degToRad(zone.sky_yaw);
  const reach = new THREE.Box3().setFromObject(sky).expandByPoint(new THREE.Vector3());
  sky.userData.far = 2 * reach.getSize(new THREE.Vector3()).length();
  return sky;
}

export class Level {
  cost = { calls: 0, triangles: 0 }; // of the last picture, without its sky
  #shared = createShared();
  #blend; // two scenarios, and the amount of the second
  #look;
  #probes;
  #probed = []; // what they light, each with its cube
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
    this.#shared.nearestAffine.value *= this.facts.metres_per_cell;
    this.regions = this.find('region');
    this.flickering = this.#nodes.filter((each) => each.light_frames);
    this.#nodes.filter((each) => each.visible === false).forEach((e) => (e.node.visible = false));
    const { zones, probes, scenarios } = this.facts;
    const cubes = probes?.list.map(({ cube }) => cube);
    this.scenarios = scenarios ?? [{ name: 'default', attribute: '_LIGHT', zones, cubes }];
    if (probes) {
      this.#probes = new Probes(probes, this.scenarios);
      this.find('object').forEach(({ node }) => this.lightByProbes(node));
    }
    restyle(scene, this.#shared);
    this.blend(this.scenarios[0]);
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
    const color = this.#zoneColor('fog_color');
    this.#background.setRGB(...color, THREE.SRGBColorSpace);
    this.#shared.fogColor.value.copy(color).multiplyScalar(zone.fog_mode === 'lantern' ? 0 : 1);
    this.#shared.fogRange.value.set(...zone.fog_max);
    this.#shared.fogOn.value = zone.fog_mode !== 'none';
    this.#shared.fogPerVertex.value = zone.fog_mode === 'vertex';
  }

  /** Shows one of `scenarios`, or its blend with another by an amount from 0 to 1. */
  blend(from, to = from, amount = 0) {
    if (from !== this.#blend?.from || to !== this.#blend?.to) {
      meshesOf(this.scene).forEach((mesh) => showLight(mesh, { from, to }));
    }
    this.#blend = { from, to, amount };
    this.#shared.blend.value = amount;
    if (this.zone) {
      this.enter(this.zone);
    }
  }

  /** Draws as 'ps1' or 'n64' does, or for 'none' as usual. Without `traits`, it has those that the
   * game profile has switched on. */
  showAs(platform, traits) {
    traits ??= TRAITS[platform]?.filter((each) => this.facts.profile[`look_${each}`] !== false);
    this.#look?.dispose();
    this.#look = platform in TRAITS ? new ConsoleLook(platform, traits) : undefined;
    const meshes = [this.scene, ...this.#skies.values()].flatMap(meshesOf);
    new Set(meshes.map(({ material }) => material)).forEach((each) => setLook(each, this.#look));
  }

  /** Lights a node of the scene by the probes, wherever it goes. Its meshes need normals, and a
   * `_light` attribute with their own colour. */
  lightByProbes(node) {
    const cube = { value: [] };
    restyle(node, this.#shared, cube);
    meshesOf(node).forEach(({ material }) => setLook(material, this.#look));
    this.#probed.push({ node, cube });
  }

  #zoneColor(key) {
    const { from, to, amount } = this.#blend;
    const colorIn = ({ zones }) => displayColor(zones.find(({ id }) => id === this.zone.id)[key]);
    return colorIn(from).lerp(colorIn(to), amount);
  }

  #probe({ node, cube }) {
    const middle = new THREE.Box3().setFromObject(node).getCenter(new THREE.Vector3());
    const ambient = this.zone ? this.#zoneColor('ambient') : new THREE.Vector3(1, 1, 1);
    cube.value = this.#probes?.cubeAt(middle, this.#blend) ?? Array(6).fill(ambient);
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
      meshesOf(node).forEach((mesh) => showLight(mesh, this.#blend, frame % count));
    }
    this.#probed.forEach((each) => this.#probe(each));
    renderer.autoClear = false;
    this.#look?.begin(renderer);
    // three.js converts a clear colour to sRGB for the canvas, but not for a render target.
    const background = this.#background;
    renderer.setClearColor(this.#look ? background.clone().convertLinearToSRGB() : background);
    renderer.clear();
    this.#drawSky(renderer, camera);
    renderer.render(this.scene, camera);
    this.cost = { ...renderer.info.render };
    this.#look?.end(renderer, camera);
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
