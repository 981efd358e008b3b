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
  attribute vec4 light, otherLight;
  uniform float blend;
  uniform vec3 cube[6];
  vec3 cubeLight(vec3 n) {
    return n.x * n.x * (n.x < 0.0 ? cube[1] : cube[0]) +
           n.y * n.y * (n.y < 0.0 ? cube[3] : cube[2]) +
           n.z * n.z * (n.z < 0.0 ? cube[5] : cube[4]);
  }
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * seen;
    vFromEye = seen.xyz;
    vFog = fogAt(seen.xyz);
    vLight = mix(light, otherLight, blend);
    vLight.rgb *= 2.0; // the material already has its light_gain
    #ifdef PROBED
      vec3 worldNormal = (vec4(normalMatrix * normal, 0.0) * viewMatrix).xyz;
      vLight.rgb *= cubeLight(normalize(worldNormal));
    #endif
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

/** Uniforms for several materials to share. They start with no fog and no blend. */
export function createShared() {
  return {
    blend: { value: 0 },
    fogOn: { value: false },
    fogPerVertex: { value: false },
    fogRange: { value: new THREE.Vector2(0, 1) },
    fogColor: { value: new THREE.Vector3() },
  };
}

/** What takes the place of the unlit material that GLTFLoader made. `cube` is a uniform with six
 * colours, for what is lit by probes. */
export function createMaterial(loaded, shared, cube) {
  const map = loaded.map ?? white;
  map.colorSpace = THREE.NoColorSpace;
  const { r, g, b } = loaded.color.getRGB({}, THREE.SRGBColorSpace);
  return new THREE.ShaderMaterial({
    vertexShader,
    fragmentShader,
    defines: cube ? { PROBED: '' } : {},
    uniforms: {
      ...shared,
      ...(cube && { cube }),
      map: { value: map },
      tint: { value: new THREE.Vector4(r, g, b, loaded.opacity) },
      cutoff: { value: loaded.alphaTest },
    },
    side: loaded.side,
    transparent: loaded.transparent,
    depthWrite: !loaded.transparent,
  });
}
