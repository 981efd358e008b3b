#include "editor/exchange/engine-files.h"

#include "editor/files/image.h"
#include "model/file/disk.h"
#include "support/support.h"

void give_texture(ScLevel *level, ScId material, int side, const ScRgba *colors, int count)
{
    const size_t size = (size_t)side * side;
    ScRgba *texels = g_new(ScRgba, size);
    for (size_t i = 0; i < size; i++)
        texels[i] = colors[i % side % count];
    g_autoptr(GBytes) pixels = g_bytes_new_take(texels, size * sizeof *texels);
    ScMaterial *changed = (ScMaterial *)sc_record_copy(&sc_level_material(level, material)->record);
    ScTexture *texture = sc_texture_from_pixels(pixels, side, side, NULL);
    sc_text_set(&texture->record.name, changed->record.name);
    changed->texture = put(level, SC_RECORD(texture));
    put(level, SC_RECORD(changed));
}

ScId put_lit_square(ScLevel *level, ScId material, vec3s position, ScColor light, float from,
                    float to)
{
    const vec2s uvs[] = {{{from, from}}, {{from, to}}, {{to, to}}, {{to, from}}};
    const ScColor lights[] = {light, light, light, light};
    const ScMesh *square = sc_level_mesh(level, put_square_mesh(level, 1, material));
    ScMesh *mesh = (ScMesh *)sc_record_copy(&square->record);
    sc_bytes_take(&mesh->uvs, g_bytes_new(uvs, sizeof uvs));
    ScTile *tile = sc_tile_new();
    tile->mesh = put(level, SC_RECORD(mesh));
    tile->placed.transform.position = position;
    tile->light = g_bytes_new(lights, sizeof lights);
    return put(level, SC_RECORD(tile));
}

int node_named(const Exported *file, const char *name)
{
    int index = 0;
    while (at(file->json, "/nodes/%d", index) != NULL &&
           strcmp(sc_gltf_string(at(file->json, "/nodes/%d/name", index)), name) != 0)
        index++;
    ck_assert_msg(at(file->json, "/nodes/%d", index) != NULL, "no node is called %s", name);
    return index;
}

ScRgba loaded_color(const Exported *file, json_object *primitive, float power)
{
    const uint16_t *wide =
        data_of(file, follow(file, "accessors", at(primitive, "/attributes/COLOR_0")));
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(255 * powf(wide[i] / 65535.0F, i < 3 ? power : 1));
    return (ScRgba){bytes[0], bytes[1], bytes[2], bytes[3]};
}

ScTexture *texture_beside(const char *name)
{
    g_autofree char *path = scratch_path(name);
    g_autoptr(GBytes) png = sc_disk_read(path, NULL);
    ck_assert_msg(png != NULL, "%s is missing", name);
    return sc_texture_from_file_bytes(png, NULL);
}

ScTexture *texture_inside(const Exported *file, json_object *material)
{
    json_object *texture =
        follow(file, "textures", at(material, "/pbrMetallicRoughness/baseColorTexture/index"));
    json_object *view = follow(file, "bufferViews",
                               at(follow(file, "images", at(texture, "/source")), "/bufferView"));
    g_autoptr(GBytes) png =
        g_bytes_new_from_bytes(file->binary, json_object_get_int(at(view, "/byteOffset")),
                               json_object_get_int(at(view, "/byteLength")));
    return sc_texture_from_file_bytes(png, NULL);
}

ScRgba texel_at(const ScTexture *texture, int x, int y)
{
    const ScRgba *texels = g_bytes_get_data(texture->pixels, NULL);
    return texels[y * texture->width + x];
}
