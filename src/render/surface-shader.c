#include "render/surface-shader.h"

#include "render/blending.h"
#include "render/dither.h"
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
    GLint brightest, half_screen, has_texture, three_texels, max_light;
    ScDitherUniforms dither;
    ScFogUniforms fog;
    ScRegionUniforms regions;
} Variant;

/* A variant's key is the sum of its features. */
enum {
    WITH_ALPHA_TEST = 1,
    WITH_FOG = 2,
    WITH_ALTERATIONS = 4,
    WITH_REGIONS = 8,
    WITH_MASK = 16,
    WITH_CUT = 32,
    WITH_PLATFORM = 64, /* times an ScPlatform */
    WITH_TRAITS = 256,  /* times ScTraits */
    /* It can stand in for any other, which is built when it is first needed. */
    FALLBACK = WITH_ALPHA_TEST | WITH_FOG | WITH_ALTERATIONS,
};

struct ScSurfaceShader {
    GHashTable *variants; /* by their features */
    ScGpuTextures *textures;
};

static char *look_defines(ScPlatform platform, ScTraits traits)
{
    GString *defines = g_string_new(platform == SC_PLATFORM_PS1 ? "#define PS1\n" : "");
    for (ScTrait trait = 0; trait < SC_TRAIT_COUNT; trait++) {
        g_autofree char *name = g_ascii_strup(sc_trait_property(trait)->key, -1);
        if (traits & SC_TRAIT_BIT(trait))
            g_string_append_printf(defines, "#define %s\n", name);
    }
    return g_string_free(defines, FALSE);
}

static const Variant *add_variant(ScSurfaceShader *shader, int features, GError **error)
{
    const ScPlatform platform = features % WITH_TRAITS / WITH_PLATFORM;
    const bool console = platform != SC_PLATFORM_NONE;
    g_autofree char *look = look_defines(platform, features / WITH_TRAITS);
    g_autofree char *defines = g_strconcat(
        look, features & WITH_ALPHA_TEST ? "#define ALPHA_TEST\n" : "",
        features & WITH_ALTERATIONS ? "#define ALTERED\n" : "",
        features & WITH_MASK ? "#define MASK\n" : "", features & WITH_CUT ? "#define CUT\n" : "",
        features & WITH_FOG ? "#define FOG\n" SC_SHADER_FOG_GLSL : "", NULL);
    g_autofree char *fragment = g_strconcat(
        features & WITH_REGIONS ? SC_SHADER_REGIONS_GLSL : "",
        console ? SC_SHADER_CONSOLE_GLSL SC_SHADER_CONSOLE_SURFACE_FRAG : SC_SHADER_SURFACE_FRAG,
        NULL);
    const GLuint program =
        sc_program_new(console ? SC_SHADER_CONSOLE_SURFACE_VERT : SC_SHADER_SURFACE_VERT, fragment,
                       defines, error);
    if (program == 0)
        return NULL;
    Variant *variant = g_new(Variant, 1);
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
        .brightest = glGetUniformLocation(program, "u_brightest"),
        .half_screen = glGetUniformLocation(program, "u_half_screen"),
        .has_texture = glGetUniformLocation(program, "u_has_texture"),
        .three_texels = glGetUniformLocation(program, "u_three_texels"),
        .max_light = glGetUniformLocation(program, "u_max_light"),
        .dither = sc_dither_uniforms_find(program),
        .fog = sc_fog_uniforms_find(program),
        .regions = sc_region_uniforms_find(program),
    };
    g_hash_table_insert(shader->variants, GINT_TO_POINTER(features), variant);
    return variant;
}

static void free_variant(gpointer variant)
{
    glDeleteProgram(((Variant *)variant)->program);
    g_free(variant);
}

ScSurfaceShader *sc_surface_shader_new(GError **error)
{
    ScSurfaceShader *shader = g_new0(ScSurfaceShader, 1);
    shader->textures = sc_gpu_textures_new();
    shader->variants = g_hash_table_new_full(NULL, NULL, NULL, free_variant);
    if (add_variant(shader, FALLBACK, error) == NULL) {
        sc_surface_shader_free(shader);
        return NULL;
    }
    return shader;
}

void sc_surface_shader_free(ScSurfaceShader *shader)
{
    g_hash_table_unref(shader->variants);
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
    const Variant *variant = g_hash_table_lookup(shader->variants, GINT_TO_POINTER(features));
    g_autoptr(GError) error = NULL;
    if (variant == NULL)
        variant = add_variant(shader, features, &error);
    if (variant != NULL)
        return variant;
    g_warning("%s", error->message);
    return variant_for(shader, FALLBACK);
}

static void use_texture(const ScSurfaceShader *shader, const Variant *variant, const ScFrame *frame,
                        const ScMaterial *material, ScFrameStats *stats)
{
    /* Even a mirrored texture is the same after two repeats. */
    glUniform2f(variant->scrolled, (float)fmod(material->scroll[0] * frame->seconds, 2),
                (float)fmod(material->scroll[1] * frame->seconds, 2));
    glUniform1i(variant->has_texture,
                sc_gpu_textures_bind(shader->textures, frame, material, stats));
}

/* The other shadings are for reading vertex colours, which a console's look would change. */
static int look_features(const ScFrame *frame)
{
    if (frame->look.platform == SC_PLATFORM_NONE || frame->shading != SC_SHADING_TEXTURED)
        return 0;
    return WITH_PLATFORM * (int)frame->look.platform + WITH_TRAITS * (int)frame->look.traits;
}

static void use_look(const Variant *variant, const ScFrame *frame, const ScMaterial *material)
{
    const ScView screen = sc_view_on_console(&frame->view);
    glUniform2f(variant->half_screen, screen.width / 2.0F, screen.height / 2.0F);
    glUniform1i(variant->three_texels, material->filter == SC_FILTER_LINEAR);
    const ScFittedTexture *fitted =
        sc_look_has(&frame->look, SC_TRAIT_TEXTURES)
            ? sc_fitted_texture_of(frame->look.textures, frame->level, material)
            : NULL;
    glUniform1f(variant->max_light, fitted != NULL ? fitted->gain : 1);
    sc_dither_uniforms_set(&variant->dither, &frame->look, frame->view.height);
}

static ScFog fog_of(const ScFrame *frame)
{
    ScFog fog = frame->fog;
    if (sc_look_has(&frame->look, SC_TRAIT_FOG))
        fog.mode = SC_FOG_VERTEX;
    return fog;
}

/* As kept_alpha(), for a blended material on the PlayStation. */
static vec2s kept_alpha_on_ps1(const ScMaterial *material, ScPhase phase)
{
    const bool has_solid_parts =
        material->ps1_blend == SC_PS1_BLEND_AVERAGE && material->opacity >= SC_PS1_SOLID_FROM;
    const float solid_from = has_solid_parts ? SC_PS1_SOLID_FROM : ABOVE_ANY_ALPHA;
    return phase == SC_PHASE_SOLID ? (vec2s){{solid_from, ABOVE_ANY_ALPHA}}
                                   : (vec2s){{SC_PS1_HOLE_BELOW, solid_from}};
}

bool sc_surface_shader_use(ScSurfaceShader *shader, const ScFrame *frame, const mat4s *matrix,
                           ScSurfaceStyle style, ScPhase phase, ScFrameStats *stats)
{
    const ScMaterial *material = sc_level_material(frame->level, style.material);
    const bool ps1_blend = sc_look_has(&frame->look, SC_TRAIT_BLENDING) &&
                           material->alpha_mode == SC_ALPHA_BLEND && style.opacity == 1;
    const vec2s kept =
        ps1_blend ? kept_alpha_on_ps1(material, phase) : kept_alpha(material, style.opacity, phase);
    if (kept.x >= kept.y)
        return false;
    const bool solid = phase == SC_PHASE_SOLID;
    const bool blended = !solid && material->alpha_mode == SC_ALPHA_BLEND;
    const bool fogged = style.fogged && frame->fog.mode != SC_FOG_NONE;
    const bool washed = style.in_regions && frame->regions;
    const bool textured = frame->shading == SC_SHADING_TEXTURED;
    const bool altered = !textured || !solid || style.tint.a != 0;
    const Variant *variant = variant_for(
        shader, (kept.x > 0 ? WITH_ALPHA_TEST : 0) + (fogged ? WITH_FOG : 0) +
                    (altered ? WITH_ALTERATIONS : 0) + (washed ? WITH_REGIONS : 0) +
                    (style.fogged && frame->view.cut ? WITH_CUT : 0) + look_features(frame));
    const vec3s color = textured ? sc_color_unit(material->color) : glms_vec3_one();
    const vec3s tint = sc_color_unit((ScColor){style.tint.r, style.tint.g, style.tint.b});

    glUseProgram(variant->program);
    glUniformMatrix4fv(variant->matrix, 1, GL_FALSE, matrix->raw[0]);
    glUniform4f(variant->material, color.x, color.y, color.z, material->opacity);
    glUniform1f(variant->textured, textured);
    glUniform1f(variant->brightest, (float)sc_level_profile(frame->level)->max_light / UINT8_MAX);
    glUniform1i(variant->marks_clipped, frame->shading == SC_SHADING_CLIPPED);
    glUniform2f(variant->alpha_kept, kept.x, kept.y);
    if (ps1_blend && blended) {
        glUniform2f(variant->alpha_out, 0, sc_blend_as_ps1(material->ps1_blend));
    } else {
        sc_blend_by_alpha();
        glUniform2f(variant->alpha_out, blended ? style.opacity : 0, blended ? 0 : style.opacity);
    }
    glUniform4f(variant->tint, tint.x, tint.y, tint.z, style.tint.a / 255.0F);
    glUniform1f(variant->ceiling, sc_view_ceiling(&frame->view));
    const ScFog fog = fogged ? fog_of(frame) : (ScFog){0};
    sc_fog_uniforms_set(&variant->fog, &fog);
    if (look_features(frame) != 0)
        use_look(variant, frame, material);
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
