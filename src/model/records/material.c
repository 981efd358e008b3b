#include "model/records/material.h"

#include <glib/gi18n.h>
#include <math.h>

#define AT(field) offsetof(ScMaterial, field)

static const ScChoice console_sizes[] = {
    {"auto", N_("Automatic")}, {"8", N_("8 texels")},
    {"16", N_("16 texels")},   {"32", N_("32 texels")},
    {"64", N_("64 texels")},   {"128", N_("128 texels")},
    {"256", N_("256 texels")}, {0},
};

static const ScChoice console_depths[] = {
    {"auto", N_("Automatic")}, {"4", N_("4 bits")},   {"8", N_("8 bits")},
    {"16", N_("16 bits")},     {"32", N_("32 bits")}, {0},
};

static const ScProperty texture_properties[] = {
    SC_NAME_PROPERTY,
    {"source", N_("Source"), N_("The file that it came from, relative to the level"), SC_VALUE_TEXT,
     offsetof(ScTexture, source), .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"png", N_("Image"), N_("A PNG file"), SC_VALUE_BYTES, offsetof(ScTexture, png),
     .flags = SC_PROPERTY_REQUIRED},
    {"console_size", N_("Size"), N_("Its longer side on a console, at the most"), SC_VALUE_CHOICE,
     offsetof(ScTexture, console_size), .choices = console_sizes,
     .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"console_depth", N_("Depth"),
     N_("The bits of a texel on a console: 4 for 16 colours, 8 for 256; the PlayStation has 16 at "
        "the most"),
     SC_VALUE_CHOICE, offsetof(ScTexture, console_depth), .choices = console_depths,
     .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"pixels", .type = SC_VALUE_BYTES, .offset = offsetof(ScTexture, pixels),
     .flags = SC_PROPERTY_DERIVED},
    {0},
};

static const ScChoice alpha_modes[] = {
    {"opaque", N_("Opaque")},
    {"cutout", N_("Cut-out")},
    {"blend", N_("Blended")},
    {0},
};

static const ScChoice ps1_blends[] = {
    {"average", N_("Average")},
    {"add", N_("Add")},
    {"subtract", N_("Subtract")},
    {"add_quarter", N_("Add a quarter")},
    {0},
};

static const ScChoice filters[] = {{"linear", N_("Smooth")}, {"nearest", N_("Pixelated")}, {0}};

static const ScChoice wraps[] = {
    {"repeat", N_("Repeat")},
    {"clamp", N_("Clamp")},
    {"mirror", N_("Mirror")},
    {0},
};

static const ScProperty material_properties[] = {
    SC_NAME_PROPERTY,
    {"color", N_("Colour"), N_("What the texture is multiplied by"), SC_VALUE_COLOR, AT(color),
     "\"#ffffff\""},
    {"opacity", N_("Opacity"), N_("What the texture's alpha is multiplied by"), SC_VALUE_FLOAT,
     AT(opacity), "1", .max = 1},
    {"texture", N_("Texture"), N_("The image; without one the colour is plain"), SC_VALUE_REFERENCE,
     AT(texture), .target = SC_KIND_TEXTURE},
    {"filter", N_("Filter"), N_("How the texture looks from close by"), SC_VALUE_CHOICE, AT(filter),
     .choices = filters},
    {"wrap_u", N_("Wrap across"), N_("What lies beyond the texture's left and right edges"),
     SC_VALUE_CHOICE, AT(wrap_u), .choices = wraps},
    {"wrap_v", N_("Wrap down"), N_("What lies beyond the texture's top and bottom edges"),
     SC_VALUE_CHOICE, AT(wrap_v), .choices = wraps},
    {"alpha_mode", N_("Alpha"), N_("What alpha does; blended faces cast no shadow"),
     SC_VALUE_CHOICE, AT(alpha_mode), .choices = alpha_modes},
    {"alpha_cutoff", N_("Cut-off"), N_("A cut-out has holes where alpha is below this"),
     SC_VALUE_FLOAT, AT(alpha_cutoff), "0.5", .max = 1},
    {"ps1_blend", N_("PS1 blend"), N_("How the PlayStation, which has no alpha, blends it"),
     SC_VALUE_CHOICE, AT(ps1_blend), .choices = ps1_blends, .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"double_sided", N_("Two-sided"), N_("Whether the backs of faces are drawn"), SC_VALUE_BOOL,
     AT(double_sided)},
    {"emissive", N_("Glow"),
     N_("The light that the surface gives off; the classic bake ignores it"), SC_VALUE_COLOR,
     AT(emissive)},
    {"glow_strength", N_("Glow strength"),
     N_("What the glow is multiplied by where it lights other surfaces"), SC_VALUE_FLOAT,
     AT(glow_strength), "1", .max = 1000, .soft_max = 50},
    {"scroll", N_("Scroll"), N_("How far the texture moves right and down, in repeats a second"),
     SC_VALUE_FLOAT, AT(scroll), .count = 2, .min = -100, .max = 100,
     .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"flip_book", N_("Flip-book"),
     N_("An image with frames below each other, each of the texture's shape, that play in its "
        "place"),
     SC_VALUE_REFERENCE, AT(flip_book), .target = SC_KIND_TEXTURE,
     .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"frame_rate", N_("Frame rate"), N_("Frames of the flip-book a second"), SC_VALUE_FLOAT,
     AT(frame_rate), "5", .max = 60, .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    {"blended", .type = SC_VALUE_RECORD, .offset = AT(blended), .flags = SC_PROPERTY_DERIVED},
    {0},
};

static ScRecord *new_blended(const ScMaterial *material)
{
    ScMaterial *blended = (ScMaterial *)sc_record_copy(&material->record);
    blended->record.id |= SC_BLENDED_MATERIAL;
    blended->alpha_mode = SC_ALPHA_BLEND;
    g_autofree char *name =
        material->record.name != NULL ? g_strconcat(material->record.name, " blended", NULL) : NULL;
    sc_text_set(&blended->record.name, name);
    return &blended->record;
}

static bool finish_material(ScRecord *record, GError **error)
{
    ScMaterial *material = (ScMaterial *)record;
    g_clear_pointer(&material->blended, sc_record_unref);
    material->blended = new_blended(material);
    return true;
}

const ScMaterial *sc_material_blended(const ScMaterial *material)
{
    static ScRecord *white;
    if (material->blended != NULL)
        return sc_material_cast(material->blended);
    if (g_once_init_enter(&white))
        g_once_init_leave(&white,
                          new_blended(sc_material_cast(sc_record_defaults(SC_KIND_MATERIAL))));
    return sc_material_cast(white);
}

const ScRecordType sc_texture_type = {"textures", N_("Texture"), sizeof(ScTexture),
                                      texture_properties};
const ScRecordType sc_material_type = {"materials",
                                       N_("Material"),
                                       sizeof(ScMaterial),
                                       material_properties,
                                       .finish = finish_material,
                                       .icon = "image-x-generic-symbolic"};

static int wrapped_texel(float coordinate, int size, ScWrap wrap)
{
    float unit = coordinate - floorf(coordinate);
    if (wrap == SC_WRAP_CLAMP)
        unit = coordinate;
    else if (wrap == SC_WRAP_MIRROR && fmodf(floorf(coordinate), 2) != 0)
        unit = 1 - unit;
    return unit > 0 ? (int)MIN(unit * size, size - 1) : 0;
}

ScRgba sc_material_texel(const ScMaterial *material, const ScTexture *texture, vec2s uv)
{
    if (texture == NULL || texture->pixels == NULL)
        return (ScRgba){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const ScRgba *pixels = g_bytes_get_data(texture->pixels, NULL);
    const int x = wrapped_texel(uv.x, texture->width, material->wrap_u);
    const int y = wrapped_texel(uv.y, texture->height, material->wrap_v);
    return pixels[y * texture->width + x];
}

int sc_flip_book_frames(const ScTexture *flip_book, const ScTexture *texture)
{
    if (flip_book == NULL || flip_book->width == 0)
        return 1;
    const double shape =
        texture != NULL && texture->width > 0 ? (double)texture->height / texture->width : 1;
    return (int)CLAMP(round(flip_book->height / (flip_book->width * shape)), 1, flip_book->height);
}
