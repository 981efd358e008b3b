// Sconce multiplies and fogs in display space, so nothing here is converted to or from linear.
import * as THREE from 'three';

const FOG = `
  uniform vec2 fogRange;
  varying vec3 vFromEye;
  varying float vFog;
  varying vec4 vLight;
  varying vec2 vUv;
  float fogAt(vec3 fromEye) {
    return clamp((length(fromEye) - fogRange.x) / max(fogRange.y - fogRange.x, 1e-6), 0.0, 1.0);
  }`;

const vertexShader = `${FOG}
  attribute vec4 light;
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * seen;
    vFromEye = seen.xyz;
    vFog = fogAt(seen.xyz);
    vLight = vec4(2.0 * light.rgb, light.a); // the material already has its light_gain
    vUv = uv;
  }`;

const fragmentShader = `${FOG}
  uniform sampler2D map;
  uniform vec4 tint;
  uniform float cutoff;
  uniform vec3 fogColor;
  uniform bool fogOn, fogPerVertex;
  void main() {
    vec4 color = min(texture2D(map, vUv) * tint * vLight, 1.0);
    if (color.a < cutoff || (fogOn && length(vFromEye) > fogRange.y)) discard;
    if (fogOn) color.rgb = mix(color.rgb, fogColor, fogPerVertex ? vFog : fogAt(vFromEye));
    #ifdef OPAQUE
      color.a = 1.0; // or the page would show through the canvas
    #endif
    gl_FragColor = color;
  }`;

const white = new THREE.DataTexture(new Uint8Array([255, 255, 255, 255]));
white.needsUpdate = true;

/** Uniforms for several materials to share. They start with no fog. */
export function createFog() {
  return {
    fogOn: { value: false },
    fogPerVertex: { value: false },
    fogRange: { value: new THREE.Vector2(0, 1) },
    fogColor: { value: new THREE.Color() },
  };
}

/** What takes the place of the unlit material that GLTFLoader made. */
export function createMaterial(loaded, fog) {
  const map = loaded.map ?? white;
  map.colorSpace = THREE.NoColorSpace;
  const { r, g, b } = loaded.color.getRGB({}, THREE.SRGBColorSpace);
  return new THREE.ShaderMaterial({
    vertexShader,
    fragmentShader,
    uniforms: {
      ...fog,
      map: { value: map },
      tint: { value: new THREE.Vector4(r, g, b, loaded.opacity) },
      cutoff: { value: loaded.alphaTest },
    },
    side: loaded.side,
    transparent: loaded.transparent,
    depthWrite: !loaded.transparent,
  });
}
