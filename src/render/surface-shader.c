#include "render/surface-shader.h"

#include "render/fog-uniforms.h"
#include "render/gpu-textures.h"
#include "render/program.h"
#include "render/region-map.h"
#include "shader-text.h"

#define NEARLY_OPAQUE 0.998F
#define NEARLY_CLEAR 0.002F
/* The outline goes round what has this share of a blended material's opacity. */
#define OUTLINED_SHARE 0.1F
#define ABOVE_ANY_ALPHA 2.0F

typedef struct {
    GLuint program;
    GLint matrix, material, scrolled, textured, marks_clipped, alpha_kept, alpha_out, tint, ceiling;
    ScFogUniforms fog;
    ScRegionUniforms regions;
} Variant;

/* A variant's index is the sum of its features. */
enum {
    WITH_ALPHA_TEST = 1,
    WITH_FOG = 2,
    WITH_ALTERATIONS = 4,
    WITH_REGIONS = 8,
    WITH_MASK = 16,
    WITH_CUT = 32,
    VARIANT_COUNT = 64,
    /* It can stand in for any other, which is built when it is first needed. */
    FALLBACK = WITH_ALPHA_TEST | WITH_FOG | WITH_ALTERATIONS,
};

struct ScSurfaceShader {
    Variant variants[VARIANT_COUNT];
    ScGpuTextures *textures;
};

static bool build_variant(Variant *variant, int features, GError **error)
{
    g_autofree char *defines = g_strconcat(
        features & WITH_ALPHA_TEST ? "#define ALPHA_TEST\n" : "",
        features & WITH_ALTERATIONS ? "#define ALTERED\n" : "",
        features & WITH_MASK ? "#define MASK\n" : "", features & WITH_CUT ? "#define CUT\n" : "",
        features & WITH_FOG ? "#define FOG\n" SC_SHADER_FOG_GLSL : "", NULL);
    g_autofree char *fragment = g_strconcat(features & WITH_REGIONS ? SC_SHADER_REGIONS_GLSL : "",
                                            SC_SHADER_SURFACE_FRAG, NULL);
    const GLuint program = sc_program_new(SC_SHADER_SURFACE_VERT, fragment, defines, error);
    if (program == 0)
        return false;
    *variant = (Variant){
        .program = program,
        .matrix = glGetUniformLocation(program, "u_matrix"),
        .material = glGetUniformLocation(program, "u_material"),
        .scrolled = glGetUniformLocation(program, "u_scrolled"),
        .textured = glGetUniformLocation(program, "u_textured"),
        .marks_clipped = glGetUniformLocation(program, "u_marks_clipped"),
        .alpha_kept = glGetUniformLocation(program, "u_alpha_kept"),
        .alpha_out = glGetUniformLocation(program, "u_alpha_out"),
        .tint = glGetUniformLocation(program, "u_tint"),
        .ceiling = glGetUniformLocation(program, "u_ceiling"),
        .fog = sc_fog_uniforms_find(program),
        .regions = sc_region_uniforms_find(program),
    };
    return true;
}

ScSurfaceShader *sc_surface_shader_new(GError **error)
{
    ScSurfaceShader *shader = g_new0(ScSurfaceShader, 1);
    shader->textures = sc_gpu_textures_new();
    if (!build_variant(&shader->variants[FALLBACK], FALLBACK, error)) {
        sc_surface_shader_free(shader);
        return NULL;
    }
    return shader;
}

void sc_surface_shader_free(ScSurfaceShader *shader)
{
    for (int features = 0; features < VARIANT_COUNT; features++)
        glDeleteProgram(shader->variants[features].program);
    sc_gpu_textures_free(shader->textures);
    g_free(shader);
}

void sc_surface_shader_sync(ScSurfaceShader *shader, const ScLevel *level)
{
    sc_gpu_textures_prune(shader->textures, level);
}

/* The range of alpha that the phase draws; empty if it draws nothing. */
static vec2s kept_alpha(const ScMaterial *material, float opacity, ScPhase phase)
{
    const bool solid = phase == SC_PHASE_SOLID;
    if (material->alpha_mode == SC_ALPHA_BLEND && opacity == 1) {
        if (!solid)
            return (vec2s){{NEARLY_CLEAR, NEARLY_OPAQUE}};
        return (vec2s){{NEARLY_OPAQUE, material->opacity < NEARLY_OPAQUE ? 0 : ABOVE_ANY_ALPHA}};
    }
    const float cutoff = material->alpha_mode == SC_ALPHA_CUTOUT ? material->alpha_cutoff : 0;
    return (vec2s){{cutoff, solid == (opacity == 1) ? ABOVE_ANY_ALPHA : 0}};
}

static void set_enabled(GLenum capability, bool enabled)
{
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static const Variant *variant_for(ScSurfaceShader *shader, int features)
{
    Variant *variant = &shader->variants[features];
    g_autoptr(GError) error = NULL;
    if (variant->program != 0 || build_variant(variant, features, &error))
        return variant;
    g_warning("%s", error->message);
    return &shader->variants[FALLBACK];
}

static void use_texture(const ScSurfaceShader *shader, const Variant *variant, const ScFrame *frame,
                        const ScMaterial *material, ScFrameStats *stats)
{
    /* Even a mirrored texture is the same after two repeats. */
    glUniform2f(variant->scrolled, (float)fmod(material->scroll[0] * frame->seconds, 2),
                (float)fmod(material->scroll[1] * frame->seconds, 2));
    sc_gpu_textures_bind(shader->textures, frame, material, stats);
}

bool sc_surface_shader_use(ScSurfaceShader *shader, const ScFrame *frame, const mat4s *matrix,
                           ScSurfaceStyle style, ScPhase phase, ScFrameStats *stats)
{
    const ScMaterial *material = sc_level_material(frame->level, style.material);
    const vec2s kept = kept_alpha(material, style.opacity, phase);
    if (kept.x >= kept.y)
        return false;
    const bool solid = phase == SC_PHASE_SOLID;
    const bool blended = !solid && material->alpha_mode == SC_ALPHA_BLEND;
    const bool fogged = style.fogged && frame->fog.mode != SC_FOG_NONE;
    const bool washed = style.in_regions && frame->regions;
    const bool textured = frame->shading == SC_SHADING_TEXTURED;
    const bool altered = !textured || !solid || style.tint.a != 0;
    const Variant *variant =
        variant_for(shader, (kept.x > 0 ? WITH_ALPHA_TEST : 0) + (fogged ? WITH_FOG : 0) +
                                (altered ? WITH_ALTERATIONS : 0) + (washed ? WITH_REGIONS : 0) +
                                (style.fogged && frame->view.cut ? WITH_CUT : 0));
    const vec3s color = textured ? sc_color_unit(material->color) : glms_vec3_one();
    const vec3s tint = sc_color_unit((ScColor){style.tint.r, style.tint.g, style.tint.b});

    glUseProgram(variant->program);
    glUniformMatrix4fv(variant->matrix, 1, GL_FALSE, matrix->raw[0]);
    glUniform4f(variant->material, color.x, color.y, color.z, material->opacity);
    glUniform1f(variant->textured, textured);
    glUniform1i(variant->marks_clipped, frame->shading == SC_SHADING_CLIPPED);
    glUniform2f(variant->alpha_kept, kept.x, kept.y);
    glUniform2f(variant->alpha_out, blended ? style.opacity : 0, blended ? 0 : style.opacity);
    glUniform4f(variant->tint, tint.x, tint.y, tint.z, style.tint.a / 255.0F);
    glUniform1f(variant->ceiling, sc_view_ceiling(&frame->view));
    sc_fog_uniforms_set(&variant->fog, fogged ? &frame->fog : &(ScFog){0});
    if (washed)
        sc_region_uniforms_set(&variant->regions, frame);
    use_texture(shader, variant, frame, material, stats);
    set_enabled(GL_CULL_FACE, !material->double_sided && !style.two_sided);
    set_enabled(GL_BLEND, !solid);
    glDepthMask(solid);
    return true;
}

void sc_surface_shader_use_mask(ScSurfaceShader *shader, const ScFrame *frame, ScId material_id,
                                ScMaskLayer layer, ScFrameStats *stats)
{
    const ScMaterial *material = sc_level_material(frame->level, material_id);
    const float cutoff = material->alpha_mode == SC_ALPHA_BLEND
                             ? OUTLINED_SHARE * material->opacity
                             : kept_alpha(material, 1, SC_PHASE_SOLID).x;
    const bool whole = layer == SC_MASK_WHOLE;
    const bool fogged = !whole && frame->fog.mode != SC_FOG_NONE;
    const Variant *variant =
        variant_for(shader, WITH_MASK + (cutoff > 0 ? WITH_ALPHA_TEST : 0) +
                                (fogged ? WITH_FOG : 0) + (frame->view.cut ? WITH_CUT : 0));
    const mat4s matrix = sc_view_matrix(&frame->view);
    glUseProgram(variant->program);
    glUniformMatrix4fv(variant->matrix, 1, GL_FALSE, matrix.raw[0]);
    glUniform4f(variant->material, 1, 1, 1, material->opacity);
    glUniform2f(variant->alpha_kept, cutoff, ABOVE_ANY_ALPHA);
    glUniform1f(variant->ceiling, sc_view_ceiling(&frame->view));
    sc_fog_uniforms_set(&variant->fog, fogged ? &frame->fog : &(ScFog){0});
    use_texture(shader, variant, frame, material, stats);
    set_enabled(GL_CULL_FACE, !whole && !material->double_sided);
    glDisable(GL_BLEND);
    glDepthMask(GL_FALSE);
}
