#include "editor/exchange/atlas/pages.h"

#include "editor/files/image.h"

#include <string.h>

/* The middle of a texel of the endless texture. */
static float coordinate_of(const ScSurfaceMaterial *material, int axis, int texel)
{
    return ((float)(material->patch.start[axis] + texel) + 0.5F) /
           (float)MAX(sc_surface_texture_size(material, axis), 1);
}

static uint8_t brightened(uint8_t byte, const ScGain *gain, int channel)
{
    return sc_byte_round(MIN((float)byte * gain->texture, UINT8_MAX) * gain->color.raw[channel]);
}

static void draw_patch(const ScSurfaceMaterial *own, ScRgba *pixels, int width)
{
    const ScMaterial *material = own->material;
    const ScAtlasPatch *patch = &own->patch;
    const float opacity = material->alpha_mode == SC_ALPHA_BLEND ? material->opacity : 1;
    for (int y = 0; y < patch->size[1]; y++) {
        ScRgba *row = pixels + (size_t)(patch->place[1] + y) * width + patch->place[0];
        for (int x = 0; x < patch->size[0]; x++) {
            const vec2s uv = {{coordinate_of(own, 0, x), coordinate_of(own, 1, y)}};
            const ScRgba texel = sc_material_texel(material, own->texture, uv);
            row[x] = (ScRgba){
                brightened(texel.r, &own->gain, 0), brightened(texel.g, &own->gain, 1),
                brightened(texel.b, &own->gain, 2),
                material->alpha_mode == SC_ALPHA_OPAQUE ? UINT8_MAX
                                                        : sc_byte_round((float)texel.a * opacity)};
        }
    }
}

/* The smallest mipmaps mix in what lies between the patches, so that gets their mean colour. */
static void fill_background(ScRgba *pixels, const bool *covered, size_t count)
{
    guint64 sums[4] = {0};
    guint64 texels = 0;
    for (size_t i = 0; i < count; i++) {
        sums[0] += pixels[i].r;
        sums[1] += pixels[i].g;
        sums[2] += pixels[i].b;
        sums[3] += pixels[i].a;
        texels += covered[i];
    }
    texels = MAX(texels, 1);
    const ScRgba mean = {sums[0] / texels, sums[1] / texels, sums[2] / texels, sums[3] / texels};
    for (size_t i = 0; i < count; i++)
        pixels[i] = covered[i] ? pixels[i] : mean;
}

static GBytes *draw_page(const ScSurfaceSet *set, const ScAtlasPage *page, guint index)
{
    const size_t count = (size_t)page->width * page->height;
    ScRgba *pixels = g_new0(ScRgba, count);
    g_autofree bool *covered = g_new0(bool, count);
    for (guint i = 0; i < set->materials->len; i++) {
        const ScSurfaceMaterial *material = set->materials->pdata[i];
        if (!material->packed || material->page != index)
            continue;
        const ScAtlasPatch *patch = &material->patch;
        draw_patch(material, pixels, page->width);
        for (int y = patch->place[1]; y < patch->place[1] + patch->size[1]; y++)
            memset(covered + (size_t)y * page->width + patch->place[0], true, patch->size[0]);
    }
    fill_background(pixels, covered, count);
    return g_bytes_new_take(pixels, count * sizeof *pixels);
}

static bool add_page(ScLevel *level, const ScSurfaceSet *set, const ScAtlasPage *page, guint index,
                     GError **error)
{
    g_autofree char *name = g_strdup_printf("atlas_%u", index + 1);
    g_autoptr(GBytes) pixels = draw_page(set, page, index);
    g_autoptr(ScTexture) texture = sc_texture_from_pixels(pixels, page->width, page->height, error);
    if (texture == NULL)
        return false;
    sc_text_set(&texture->record.name, name);
    if (!sc_level_put(level, &texture->record, error))
        return false;
    const ScMaterial *like = page->like;
    g_autoptr(ScMaterial) material = sc_material_new();
    sc_text_set(&material->record.name, name);
    material->texture = texture->record.id;
    material->filter = like->filter;
    material->wrap_u = material->wrap_v = SC_WRAP_CLAMP;
    material->alpha_mode = like->alpha_mode;
    material->alpha_cutoff = like->alpha_cutoff;
    material->opacity = like->alpha_mode == SC_ALPHA_CUTOUT ? like->opacity : 1;
    material->ps1_blend = like->ps1_blend;
    material->double_sided = like->double_sided;
    material->emissive = like->emissive;
    material->glow_strength = like->glow_strength;
    if (!sc_level_put(level, &material->record, error))
        return false;
    for (guint i = 0; i < set->materials->len; i++) {
        ScSurfaceMaterial *each = set->materials->pdata[i];
        if (each->packed && each->page == index)
            each->exported = material->record.id;
    }
    return true;
}

bool sc_add_atlas_pages(ScLevel *level, const ScSurfaceSet *set, const GArray *pages,
                        ScProgress *progress, GError **error)
{
    for (guint i = 0; i < pages->len; i++) {
        sc_progress_set(progress, (double)i / pages->len);
        if (sc_progress_cancelled(progress, error) ||
            !add_page(level, set, &g_array_index(pages, ScAtlasPage, i), i, error))
            return false;
    }
    return true;
}
