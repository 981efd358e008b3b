#include "editor/exchange/scene/images.h"

#include "editor/exchange/scene/input-file.h"
#include "editor/image.h"
#include "model/file/disk.h"

/* Alpha bytes up to CLEAR and from SOLID count as wholly one or the other. */
#define CLEAR_ALPHA 24
#define SOLID_ALPHA 232
/* The soft rims of holes may have this many pixels for each solid one. */
#define MAX_RIM_SHARE 0.5

struct ScImages {
    ScSource *source;
    GHashTable *by_reference; /* to ScSourceImage */
    GHashTable *by_contents;  /* a PNG's GBytes to its texture's id */
};

ScImages *sc_images_new(ScSource *source)
{
    ScImages *images = g_new(ScImages, 1);
    images->source = source;
    images->by_reference = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    images->by_contents =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    return images;
}

void sc_images_free(ScImages *images)
{
    g_hash_table_unref(images->by_reference);
    g_hash_table_unref(images->by_contents);
    g_free(images);
}

/* Assimp refers to one as "*INDEX", or by the name that it had as a file. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *reference)
{
    if (reference[0] == '*') {
        const guint64 index = g_ascii_strtoull(reference + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    const struct aiTexture *namesake = NULL;
    for (guint i = 0; i < scene->mNumTextures; i++) {
        const char *name = scene->mTextures[i]->mFilename.data;
        if (g_str_equal(name, reference))
            return scene->mTextures[i];
        if (g_str_equal(sc_reference_name(name), sc_reference_name(reference)))
            namesake = scene->mTextures[i];
    }
    return namesake;
}

static ScTexture *decode_embedded(const struct aiTexture *embedded, GError **error)
{
    /* Without a height it is an image file, and the width is its size. */
    if (embedded->mHeight == 0) {
        g_autoptr(GBytes) file = g_bytes_new(embedded->pcData, embedded->mWidth);
        return sc_texture_from_file_bytes(file, error);
    }
    const size_t count = (size_t)embedded->mWidth * embedded->mHeight;
    ScRgba *pixels = g_new(ScRgba, count);
    for (size_t i = 0; i < count; i++) {
        const struct aiTexel texel = embedded->pcData[i];
        pixels[i] = (ScRgba){texel.r, texel.g, texel.b, texel.a};
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, count * sizeof(ScRgba));
    return sc_texture_from_pixels(bytes, (int)embedded->mWidth, (int)embedded->mHeight, error);
}

static ScTexture *decode_file(ScSource *source, const char *path, GError **error)
{
    g_autoptr(GBytes) file = sc_input_file_read(source->status, path, error);
    return file != NULL ? sc_texture_from_file_bytes(file, error) : NULL;
}

static ScTexture *load(ScSource *source, const char *reference)
{
    const struct aiTexture *embedded = NULL;
    /* In glTF a name always means a file. */
    if (reference[0] == '*' || source->format != SC_FORMAT_GLTF)
        embedded = find_embedded(source->scene, reference);
    const bool named = embedded != NULL && embedded->mFilename.length > 0;
    g_autofree char *shown = sc_reference_to_utf8(named ? embedded->mFilename.data : reference);
    g_autofree char *path = embedded == NULL ? sc_finder_find(source->finder, reference) : NULL;
    if (embedded == NULL && path == NULL) {
        sc_notes_name(source->notes, SC_NOTE_MISSING_TEXTURE, shown);
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    ScTexture *texture =
        path ? decode_file(source, path, &error) : decode_embedded(embedded, &error);
    if (texture == NULL) {
        g_autofree char *entry = g_strdup_printf("%s [%s]", shown, error->message);
        sc_notes_name(source->notes, SC_NOTE_UNREADABLE_TEXTURE, entry);
        return NULL;
    }
    g_autofree char *name = sc_path_stem(path != NULL ? path : sc_reference_name(shown));
    sc_text_set(&texture->record.name, path != NULL || named ? name : source->stem);
    sc_text_set(&texture->source, path != NULL ? path : source->path);
    return texture;
}

static size_t pixel_count(const ScTexture *texture)
{
    return (size_t)texture->width * texture->height;
}

static ScCover cover_of(const ScTexture *texture)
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
        return SC_COVER_SOLID;
    const bool holes = between <= clear && (double)between <= MAX_RIM_SHARE * (double)solid;
    return holes ? SC_COVER_HOLES : SC_COVER_VEILED;
}

static void apply_mask(ScTexture *texture, const ScTexture *mask)
{
    const bool by_alpha = cover_of(mask) != SC_COVER_SOLID;
    const ScRgba *from = g_bytes_get_data(mask->pixels, NULL);
    const size_t size = g_bytes_get_size(texture->pixels);
    ScRgba *pixels = g_memdup2(g_bytes_get_data(texture->pixels, NULL), size);
    for (size_t i = 0; i < pixel_count(texture); i++) {
        const size_t x = i % texture->width * mask->width / texture->width;
        const size_t y = i / texture->width * mask->height / texture->height;
        const ScRgba texel = from[y * mask->width + x];
        pixels[i].a = by_alpha ? texel.a : (texel.r + texel.g + texel.b) / 3;
    }
    sc_bytes_take(&texture->pixels, g_bytes_new_take(pixels, size));
    GBytes *png = sc_image_encode_png(texture->pixels, texture->width, texture->height, NULL);
    if (png != NULL)
        sc_bytes_take(&texture->png, png);
}

static ScSourceImage store(ScImages *images, const char *reference, const char *mask_reference)
{
    g_autoptr(ScTexture) texture = load(images->source, reference);
    if (texture == NULL)
        return (ScSourceImage){SC_NO_ID};
    if (mask_reference != NULL && !g_str_equal(mask_reference, reference)) {
        g_autoptr(ScTexture) mask = load(images->source, mask_reference);
        if (mask != NULL)
            apply_mask(texture, mask);
    }
    ScSourceImage image = {
        GPOINTER_TO_UINT(g_hash_table_lookup(images->by_contents, texture->png)),
        cover_of(texture),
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

ScSourceImage sc_images_get(ScImages *images, const char *reference, const char *mask)
{
    g_autofree char *key = g_strjoin("\n", reference, mask, NULL);
    ScSourceImage *image = g_hash_table_lookup(images->by_reference, key);
    if (image == NULL) {
        image = g_new(ScSourceImage, 1);
        *image = store(images, reference, mask);
        g_hash_table_insert(images->by_reference, g_steal_pointer(&key), image);
    }
    return *image;
}

vec3s sc_images_mean(ScImages *images, const char *reference)
{
    g_autoptr(ScTexture) texture = load(images->source, reference);
    if (texture == NULL)
        return glms_vec3_one();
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
