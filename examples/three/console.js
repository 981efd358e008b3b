// The look of the PlayStation or the Nintendo 64: what material.js adds to its shaders for it, and
// the small framebuffer that it is drawn into.
import * as THREE from 'three';

const LINES = 240;
const SHARED_TRAITS = ['resolution', 'color_depth', 'dither', 'modulation', 'filter', 'fog'];
export const TRAITS = { ps1: [...SHARED_TRAITS, 'snapping', 'affine', 'blending'], n64: SHARED_TRAITS };

// What is added to a byte before its low three bits are dropped, in rows from the top.
const DITHER = {
  ps1: [-4, 0, -3, 1, 2, -2, 3, -1, -3, 1, -4, 0, 3, -1, 2, -2],
  n64: [7, 1, 6, 0, 3, 5, 2, 4, 4, 2, 5, 3, 0, 6, 1, 7],
};

export const CONSOLE_GLSL = `
  uniform int dither[16];
  uniform int topRow;
  ivec3 toBytes(vec3 color) {
    return ivec3(255.0 * color + 0.5);
  }
  ivec3 dithered(vec3 color, vec2 pixel) {
    int offset = dither[4 * ((topRow - int(pixel.y)) & 3) + (int(pixel.x) & 3)];
    return clamp(toBytes(color) + offset, 0, 255);
  }
  vec4 nearestTexel(sampler2D map, vec2 texel) {
    return textureLod(map, (floor(texel) + 0.5) / vec2(textureSize(map, 0)), 0.0);
  }
  vec4 threeTexels(sampler2D map, vec2 texel) {
    vec2 along = fract(texel - 0.5);
    float far = step(1.0, along.x + along.y);
    vec2 corner = floor(texel - 0.5) + far + 0.5;
    vec2 toward = vec2(1.0 - 2.0 * far, 0.0);
    along = abs(far - along);
    return (1.0 - along.x - along.y) * nearestTexel(map, corner) +
           along.x * nearestTexel(map, corner + toward) +
           along.y * nearestTexel(map, corner + toward.yx);
  }`;

const vertexShader = `
  void main() {
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`;

const fragmentShader = `${CONSOLE_GLSL}
  uniform sampler2D frame;
  uniform vec2 canvas;
  void main() {
    vec2 pixel = gl_FragCoord.xy * vec2(textureSize(frame, 0)) / canvas;
    vec3 drawn = texelFetch(frame, ivec2(pixel), 0).rgb;
    #ifdef PS1
      ivec3 bytes = toBytes(drawn); // each polygon has been dithered already
    #else
      ivec3 bytes = dithered(drawn, pixel);
    #endif
    #ifdef LOOK_COLOR_DEPTH
      bytes = (bytes & 248) | (bytes >> 5);
    #endif
    gl_FragColor = vec4(vec3(bytes) / 255.0, 1.0);
  }`;

export class ConsoleLook {
  #target = new THREE.WebGLRenderTarget(1, 1);
  #screen;

  /** `platform` is 'ps1' or 'n64', and `traits` are some of its TRAITS. */
  constructor(platform, traits = TRAITS[platform]) {
    this.traits = new Set(traits.filter((trait) => TRAITS[platform].includes(trait)));
    const names = [platform, ...[...this.traits].map((trait) => `look_${trait}`)];
    this.defines = Object.fromEntries(names.map((name) => [name.toUpperCase(), '']));
    // Where no bits are dropped, the pattern must not brighten the picture.
    const shift = platform === 'n64' && !this.traits.has('color_depth') ? -4 : 0;
    this.uniforms = {
      dither: { value: DITHER[platform].map((x) => (this.traits.has('dither') ? x + shift : 0)) },
      topRow: { value: 0 },
      squarePixels: { value: 1 },
      halfScreen: { value: new THREE.Vector2() },
    };
    const own = { frame: { value: this.#target.texture }, canvas: { value: new THREE.Vector2() } };
    const material = new THREE.ShaderMaterial({
      vertexShader,
      fragmentShader,
      defines: this.defines,
      uniforms: { ...this.uniforms, ...own },
      depthTest: false,
    });
    this.#screen = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
    this.#screen.frustumCulled = false;
  }

  /** What is drawn between this and `end()` goes into the console's framebuffer. */
  begin(renderer) {
    const canvas = renderer.getDrawingBufferSize(this.#screen.material.uniforms.canvas.value);
    const low = canvas.clone().multiplyScalar(Math.min(LINES / canvas.y, 1)).round();
    const { x, y } = this.traits.has('resolution') ? low : canvas;
    this.#target.setSize(Math.max(x, 1), y);
    this.uniforms.topRow.value = y - 1;
    // The width has been rounded, so the camera's shape is not quite the framebuffer's.
    this.uniforms.squarePixels.value = canvas.x / canvas.y / (this.#target.width / y);
    this.uniforms.halfScreen.value.copy(low).multiplyScalar(0.5);
    renderer.setRenderTarget(this.#target);
  }

  end(renderer, camera) {
    renderer.setRenderTarget(null);
    renderer.render(this.#screen, camera);
  }

  dispose() {
    this.#target.dispose();
    this.#screen.geometry.dispose();
    this.#screen.material.dispose();
  }
}
