// Sconce multiplies and fogs in display space, so nothing here is converted to or from linear.
import * as THREE from 'three';
import { CONSOLE_GLSL } from './console.js';

const FOG = `
  uniform vec2 fogRange;
  varying vec3 vFromEye;
  varying float vFog;
  varying vec4 vLight;
  varying vec2 vUv;
  varying float vWeight; // vLight and vUv are multiplied by it
  uniform vec3 fogColor;
  uniform bool fogOn, textured;
  uniform float textureGain; // a console's look takes it out of the texture again
  float fogAt(vec3 fromEye) {
    return clamp((length(fromEye) - fogRange.x) / max(fogRange.y - fogRange.x, 1e-6), 0.0, 1.0);
  }`;

// A snapped vertex lies a little up and to the left of where its pixel is sampled, so that top and
// left edges fill. WebGL may round positions to 1/16 of a pixel, which is more than Sconce moves
// them, so the texture is moved back by the difference.
const SNAPPING = `
  uniform vec2 halfScreen;
  const vec2 EDGE_SHIFT = vec2(1.0) / 16.0;
  const vec2 TEXTURE_SHIFT = vec2(4.0, 1.0) / 256.0;`;

const vertexShader = `${FOG}${SNAPPING}
  attribute vec4 light, otherLight;
  uniform float blend;
  uniform vec4 tint;
  uniform float nearestAffine, squarePixels;
  uniform vec3 cube[6];
  vec3 cubeLight(vec3 n) {
    return n.x * n.x * (n.x < 0.0 ? cube[1] : cube[0]) +
           n.y * n.y * (n.y < 0.0 ? cube[3] : cube[2]) +
           n.z * n.z * (n.z < 0.0 ? cube[5] : cube[4]);
  }
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * seen;
    #ifdef LOOK_RESOLUTION
      gl_Position.x *= squarePixels;
    #endif
    vFromEye = seen.xyz;
    vFog = fogAt(seen.xyz);
    vLight = mix(light, otherLight, blend);
    vLight.rgb *= 2.0; // the material already has its light_gain
    #ifdef PROBED
      vec3 worldNormal = (vec4(normalMatrix * normal, 0.0) * viewMatrix).xyz;
      vLight.rgb *= cubeLight(normalize(worldNormal));
    #endif
    vLight *= tint;
    #if defined(PS1) || defined(N64)
      vLight.rgb *= textureGain;
    #endif
    #if defined(LOOK_MODULATION) && defined(N64)
      vLight.rgb /= max(max(vLight.r, max(vLight.g, vLight.b)), 1.0);
    #endif
    #if defined(LOOK_FOG) && defined(PS1)
      if (fogOn) {
        vLight.rgb = textured ? mix(vLight.rgb, 2.0 * fogColor, vFog)
                              : mix(min(vLight.rgb, 1.0), fogColor, vFog);
      }
    #endif
    float depth = gl_Position.w;
    #ifdef LOOK_SNAPPING
      if (depth > 0.0) {
        vec2 scale = vec2(halfScreen.x, -halfScreen.y);
        vec2 pixel = floor(gl_Position.xy / depth * scale + halfScreen + 1.0 / 512.0);
        gl_Position.xy = (pixel + 0.5 - EDGE_SHIFT - halfScreen) / scale * depth;
      }
    #endif
    vWeight = 1.0;
    #ifdef LOOK_AFFINE
      vWeight = max(depth, nearestAffine); // this undoes the correction for perspective
    #endif
    vUv = uv * vWeight;
    vLight *= vWeight;
  }`;

const fragmentShader = `${FOG}${SNAPPING}${CONSOLE_GLSL}
  uniform sampler2D map;
  uniform float cutoff;
  uniform bool fogPerVertex, smoothed;
  uniform vec2 ps1Alpha; // the share of a surface that blends, and from what alpha it is solid
  vec4 texelAt(vec2 uv) {
    #ifdef LOOK_FILTER
      vec2 texel = uv * vec2(textureSize(map, 0));
      #ifdef N64
        if (smoothed) return threeTexels(map, texel);
      #endif
      return nearestTexel(map, texel);
    #else
      return texture2D(map, uv);
    #endif
  }
  void main() {
    vec2 uv = vUv / vWeight;
    #ifdef LOOK_SNAPPING
      vec2 back = (TEXTURE_SHIFT - EDGE_SHIFT) * float(topRow + 1) / (2.0 * halfScreen.y);
      uv += back.x * dFdx(uv) - back.y * dFdy(uv);
    #endif
    vec4 texel = texelAt(uv);
    vec4 light = vLight / vWeight;
    #if defined(PS1) || defined(N64)
      texel.rgb /= textureGain;
    #endif
    vec4 color = min(texel * light, 1.0);
    #if defined(LOOK_MODULATION) && defined(PS1)
      if (textured) {
        color.rgb = vec3(((toBytes(texel.rgb) >> 3) * toBytes(light.rgb / 2.0)) >> 4) / 255.0;
      }
    #endif
    if (color.a < cutoff || (fogOn && length(vFromEye) > fogRange.y)) discard;
    #ifndef LOOK_FOG
      if (fogOn) color.rgb = mix(color.rgb, fogColor, fogPerVertex ? vFog : fogAt(vFromEye));
    #elif defined(N64)
      if (fogOn) color.rgb = mix(color.rgb, fogColor, vFog);
    #endif
    #ifdef PS1
      ivec3 bytes = dithered(color.rgb, gl_FragCoord.xy);
      #ifdef LOOK_COLOR_DEPTH
        bytes &= 248;
      #endif
      color.rgb = vec3(bytes) / 255.0;
    #endif
    #ifdef OPAQUE
      color.a = 1.0; // or the page would show through the canvas
    #elif defined(LOOK_BLENDING)
      if (color.a < 0.125) discard;
      color.a = color.a < ps1Alpha.y ? ps1Alpha.x : 1.0;
    #endif
    gl_FragColor = color;
  }`;

const ADDING = { blending: THREE.CustomBlending, blendDst: THREE.OneFactor };
const PS1_BLENDS = {
  average: { alpha: [0.5, 0.875], settings: {} },
  add: { alpha: [1, 2], settings: ADDING },
  subtract: { alpha: [1, 2], settings: { ...ADDING, blendEquation: THREE.ReverseSubtractEquation } },
  add_quarter: { alpha: [0.25, 2], settings: ADDING },
};

const white = new THREE.DataTexture(new Uint8Array([255, 255, 255, 255]));
white.needsUpdate = true;

/** Uniforms for several materials to share. They start with no fog and no blend. */
export function createShared() {
  return {
    blend: { value: 0 },
    nearestAffine: { value: 2 }, // metres; a game divides nearer polygons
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
  const extras = loaded.userData.sconce ?? {};
  const ps1Blend = PS1_BLENDS[extras.ps1_blend ?? 'average'];
  const material = new THREE.ShaderMaterial({
    vertexShader,
    fragmentShader,
    uniforms: {
      ...shared,
      ...(cube && { cube }),
      map: { value: map },
      tint: { value: new THREE.Vector4(r, g, b, loaded.opacity) },
      cutoff: { value: loaded.alphaTest },
      textured: { value: map !== white },
      smoothed: { value: map.magFilter === THREE.LinearFilter },
      textureGain: { value: extras.texture_gain ?? 1 },
      ps1Alpha: { value: new THREE.Vector2(...ps1Blend.alpha) },
    },
    side: loaded.side,
    transparent: loaded.transparent,
    depthWrite: !loaded.transparent,
    userData: { ps1Blend },
  });
  setLook(material);
  return material;
}

/** Gives such a material a ConsoleLook, or takes it away. */
export function setLook(material, look) {
  const { uniforms, userData } = material;
  material.defines = { ...(uniforms.cube && { PROBED: '' }), ...look?.defines };
  Object.assign(uniforms, look?.uniforms);
  material.setValues({
    blending: THREE.NormalBlending,
    blendEquation: THREE.AddEquation,
    ...(look?.traits.has('blending') && userData.ps1Blend.settings),
  });
  material.dispose(); // three.js would otherwise keep the list of uniforms that it had
  material.needsUpdate = true;
}
