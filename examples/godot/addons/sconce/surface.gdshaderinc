// Texture times twice the vertex colour, and then fog, all in display space. The shader that
// includes this declares `image`, and may define CUTOUT, BLEND, SKY and SPRITE.
uniform vec4 tint = vec4(1.0);
uniform float cutoff = 0.5;
uniform vec2 scroll = vec2(0.0);
uniform vec2 clamped = vec2(0.0);
uniform vec2 mirrored = vec2(0.0);
uniform float frames = 1.0;
uniform float frame_rate = 0.0;
// Its start and end, and its amount for each vertex and for each pixel.
uniform vec4 fog_ramp = vec4(0.0, 1.0, 0.0, 0.0);
uniform vec3 fog_shade = vec3(0.0);

varying float vertex_fog;

void vertex() {
#ifdef SPRITE
	MODELVIEW_MATRIX = VIEW_MATRIX * mat4(INV_VIEW_MATRIX[0], INV_VIEW_MATRIX[1], INV_VIEW_MATRIX[2], MODEL_MATRIX[3]);
#endif
	float away = length((MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz);
	vertex_fog = fog_ramp.z * clamp((away - fog_ramp.x) / (fog_ramp.y - fog_ramp.x), 0.0, 1.0);
}

void fragment() {
	vec2 place = UV - scroll * TIME;
	vec2 strip = vec2(1.0, 1.0 / frames);
	vec2 edge = 0.5 / (vec2(textureSize(image, 0)) * strip);
	vec2 wrapped = mix(fract(place), 1.0 - abs(1.0 - mod(place, 2.0)), mirrored);
	wrapped = mix(wrapped, place, clamped);
	// The filter must not reach round to the other side, or into the next frame.
	vec2 bounded = max(max(clamped, mirrored), vec2(0.0, step(1.5, frames)));
	wrapped = mix(wrapped, clamp(wrapped, edge, 1.0 - edge), bounded);
	wrapped.y += floor(mod(TIME * frame_rate, frames));
	vec4 texel = textureGrad(image, wrapped * strip, dFdx(place) * strip, dFdy(place) * strip);
	vec4 surface = texel * tint * COLOR;
	vec3 shown = min(2.0 * surface.rgb, vec3(1.0));
#ifdef CUTOUT
	if (surface.a < cutoff) {
		discard;
	}
#endif
#ifndef SKY
	float along = (length(VERTEX) - fog_ramp.x) / (fog_ramp.y - fog_ramp.x);
	if (along * (fog_ramp.z + fog_ramp.w) > 1.0) {
		discard;
	}
	shown = mix(shown, fog_shade, vertex_fog + fog_ramp.w * clamp(along, 0.0, 1.0));
#endif
	vec3 curve = pow((shown + vec3(0.055)) / 1.055, vec3(2.4));
	vec3 in_linear = mix(shown / 12.92, curve, step(vec3(0.04045), shown));
	ALBEDO = OUTPUT_IS_SRGB ? shown : in_linear;
#ifdef BLEND
	ALPHA = surface.a;
#endif
}
