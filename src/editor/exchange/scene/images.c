#include "editor/exchange/scene/images.h"

#include "editor/exchange/scene/input-file.h"
#include "editor/files/image.h"
#include "model/file/disk.h"

/* Alpha bytes up to CLEAR and from SOLID count as wholly one or the other. */
#define CLEAR_ALPHA 24
#define SOLID_ALPHA 232
/* The soft rims of holes may have this many pixels for each solid one. */
#define MAX_RIM_SHARE 0.5

struct ScImages {
    ScSource *source;
    GHashTable *by_reference; /* to ScSourceImage */
    GHashTable *means;        /* to vec3s */
    GHashTable *by_contents;  /* a PNG's GBytes to its texture's id */
};

ScImages *sc_images_new(ScSource *source)
{
    ScImages *images = g_new(ScImages, 1);
    images->source = source;
    images->by_reference = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    images->means = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    images->by_contents =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    return images;
}

void sc_images_free(ScImages *images)
{
    g_hash_table_unref(images->by_reference);
    g_hash_table_unref(images->means);
    g_hash_table_unref(images->by_contents);
    g_free(images);
}

static char *key_of(const ScImageReference *image)
{
    return image != NULL
               ? g_strdup_printf("%p %s", (gconstpointer)image->embedded, image->reference)
               : g_strdup("");
}

static ScTexture *decode_file(ScSource *source, const char *path, GError **error)
{
    g_autoptr(GBytes) file = sc_input_file_read(source->status, path, error);
    return file != NULL ? sc_texture_from_file_bytes(file, error) : NULL;
}

static char *find_file(ScSource *source, const ScImageReference *image)
{
    char *path = sc_finder_find(source->finder, image->reference);
    if (path == NULL && image->is_asset)
        path = sc_finder_find_asset(source->finder, sc_reference_name(image->reference));
    if (path == NULL && !sc_finder_has_refused(source->finder, image->reference))
        sc_notes_name(source->notes, SC_NOTE_MISSING_TEXTURE, image->reference);
    return path;
}

static ScTexture *load(ScSource *source, const ScImageReference *image)
{
    g_autofree char *path = NULL;
    if (image->embedded == NULL && (path = find_file(source, image)) == NULL)
        return NULL;
    const char *shown = image->reference[0] != '\0' ? image->reference : source->stem;
    g_autoptr(GError) error = NULL;
    ScTexture *texture = path != NULL ? decode_file(source, path, &error)
                                      : sc_texture_from_file_bytes(image->embedded, &error);
    if (texture == NULL) {
        g_autofree char *entry = g_strdup_printf("%s [%s]", shown, error->message);
        sc_notes_name(source->notes, SC_NOTE_UNREADABLE_TEXTURE, entry);
        return NULL;
    }
    g_autofree char *name = sc_path_stem(path != NULL ? path : sc_reference_name(shown));
    sc_text_set(&texture->record.name, shown != source->stem ? name : shown);
    sc_text_set(&texture->source, path != NULL ? path : source->path);
    return texture;
}

static size_t pixel_count(const ScTexture *texture)
{
    return (size_t)texture->width * texture->height;
}

static ScCoverage coverage_of(const ScTexture *texture)
{
    const ScRgba *pixels = g_bytes_get_data(texture->pixels, NULL);
    size_t clear = 0;
    size_t solid = 0;
    for (size_t i = 0; i < pixel_count(texture); i++) {
        clear += pixels[i].a <= CLEAR_ALPHA;
        solid += pixels[i].a >= SOLID_ALPHA;
    }
    const size_t between = pixel_count(texture) - clear - solid;
    if (clear + between == 0)
        return SC_COVERAGE_SOLID;
    const bool holes = between <= clear && (double)between <= MAX_RIM_SHARE * (double)solid;
    return holes ? SC_COVERAGE_HOLES : SC_COVERAGE_PARTIAL;
}

static void apply_mask(ScRgba *pixels, const ScTexture *texture, const ScTexture *mask)
{
    const bool by_alpha = coverage_of(mask) != SC_COVERAGE_SOLID;
    const ScRgba *from = g_bytes_get_data(mask->pixels, NULL);
    for (size_t i = 0; i < pixel_count(texture); i++) {
        const size_t x = i % texture->width * mask->width / texture->width;
        const size_t y = i / texture->width * mask->height / texture->height;
        const ScRgba texel = from[y * mask->width + x];
        pixels[i].a = by_alpha ? texel.a : (texel.r + texel.g + texel.b) / 3;
    }
}

static void undo_gain(ScRgba *pixels, const ScTexture *texture, const ScImageReference *image)
{
    int width = 0;
    int height = 0;
    g_autoptr(GBytes) overflow =
        image->overflow != NULL ? sc_image_decode(image->overflow, &width, &height, NULL) : NULL;
    const bool fits = overflow != NULL && width == texture->width && height == texture->height;
    for (size_t i = 0; i < pixel_count(texture); i++) {
        const ScRgba lost =
            fits ? ((const ScRgba *)g_bytes_get_data(overflow, NULL))[i] : (ScRgba){0};
        pixels[i].r = sc_byte_round(pixels[i].r / image->gain + lost.r);
        pixels[i].g = sc_byte_round(pixels[i].g / image->gain + lost.g);
        pixels[i].b = sc_byte_round(pixels[i].b / image->gain + lost.b);
    }
}

static void change_pixels(ScTexture *texture, const ScImageReference *image, const ScTexture *mask)
{
    const size_t size = g_bytes_get_size(texture->pixels);
    ScRgba *pixels = g_memdup2(g_bytes_get_data(texture->pixels, NULL), size);
    if (mask != NULL)
        apply_mask(pixels, texture, mask);
    if (image->gain > 1)
        undo_gain(pixels, texture, image);
    sc_bytes_take(&texture->pixels, g_bytes_new_take(pixels, size));
    GBytes *png = sc_image_encode_png(texture->pixels, texture->width, texture->height, NULL);
    if (png != NULL)
        sc_bytes_take(&texture->png, png);
}

static ScSourceImage store(ScImages *images, const ScImageReference *reference,
                           const ScImageReference *mask_reference)
{
    g_autoptr(ScTexture) texture = load(images->source, reference);
    if (texture == NULL)
        return (ScSourceImage){SC_NO_ID};
    g_autoptr(ScTexture) mask =
        mask_reference != NULL ? load(images->source, mask_reference) : NULL;
    if (mask != NULL || reference->gain > 1)
        change_pixels(texture, reference, mask);
    ScSourceImage image = {
        GPOINTER_TO_UINT(g_hash_table_lookup(images->by_contents, texture->png)),
        coverage_of(texture),
        MAX(texture->width, texture->height),
    };
    sc_bytes_take(&texture->pixels, NULL);
    if (image.texture == SC_NO_ID &&
        sc_level_put(images->source->level, SC_RECORD(texture), NULL)) {
        image.texture = texture->record.id;
        g_hash_table_insert(images->by_contents, g_bytes_ref(texture->png),
                            GUINT_TO_POINTER(image.texture));
    }
    return image;
}

ScSourceImage sc_images_get(ScImages *images, const ScImageReference *image,
                            const ScImageReference *mask)
{
    g_autofree char *image_key = key_of(image);
    g_autofree char *mask_key = key_of(mask);
    g_autofree char *key = g_strconcat(image_key, "\n", mask_key, NULL);
    ScSourceImage *known = g_hash_table_lookup(images->by_reference, key);
    if (known == NULL) {
        known = g_new(ScSourceImage, 1);
        *known = store(images, image, mask);
        g_hash_table_insert(images->by_reference, g_steal_pointer(&key), known);
    }
    return *known;
}

static vec3s mean_of(const ScTexture *texture)
{
    const ScRgba *pixels = g_bytes_get_data(texture->pixels, NULL);
    double sums[3] = {0};
    for (size_t i = 0; i < pixel_count(texture); i++) {
        sums[0] += pixels[i].r;
        sums[1] += pixels[i].g;
        sums[2] += pixels[i].b;
    }
    const double white = (double)pixel_count(texture) * UINT8_MAX;
    return sc_vec3(sums[0] / white, sums[1] / white, sums[2] / white);
}

vec3s sc_images_mean(ScImages *images, const ScImageReference *image)
{
    g_autofree char *key = key_of(image);
    vec3s *mean = g_hash_table_lookup(images->means, key);
    if (mean == NULL) {
        g_autoptr(ScTexture) texture = load(images->source, image);
        mean = g_new(vec3s, 1);
        *mean = texture != NULL ? mean_of(texture) : glms_vec3_one();
        g_hash_table_insert(images->means, g_steal_pointer(&key), mean);
    }
    return *mean;
}
