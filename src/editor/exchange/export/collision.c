#include "editor/exchange/export/collision.h"

#include <string.h>

static vec3s *positions_in_metres(const ScExport *export)
{
    const ScCollisionMesh *mesh = export->collision;
    vec3s *positions = g_new(vec3s, mesh->vertex_count);
    for (guint i = 0; i < mesh->vertex_count; i++)
        positions[i] =
            glms_vec3_scale(mesh->positions[i], sc_level_grid(export->level)->metres_per_cell);
    return positions;
}

static json_object *add_description(const ScExport *export)
{
    json_object *description = sc_gltf_set_object(export->metadata, "collision");
    json_object_object_add(description, "surfaces", json_object_new_array());
    return description;
}

static json_object *add_surface(json_object *description, const ScCollisionSurface *surface)
{
    json_object *json = json_object_new_object();
    sc_gltf_set_text(json, "surface", surface->kind);
    sc_gltf_set_text(json, "role",
                     sc_record_property(SC_KIND_SURFACE, "role")->choices[surface->role].word);
    sc_gltf_set_bool(json, "solid", surface->solid);
    sc_gltf_set_bool(json, "clip", surface->clip);
    sc_gltf_set_int(json, "triangles", surface->triangle_count);
    sc_gltf_append(description, "surfaces", json);
    return json;
}

void sc_export_collision_to_gltf(const ScExport *export, ScGltfWriter *writer)
{
    const ScCollisionMesh *mesh = export->collision;
    json_object *description = add_description(export);
    if (mesh->triangle_count == 0)
        return;
    g_autofree vec3s *positions = positions_in_metres(export);
    sc_gltf_set_int(
        description, "position_accessor",
        sc_gltf_writer_add_accessor(writer, SC_STREAM_POSITIONS, positions, mesh->vertex_count));
    for (guint i = 0; i < mesh->surface_count; i++) {
        const ScCollisionSurface *surface = &mesh->surfaces[i];
        sc_gltf_set_int(
            add_surface(description, surface), "index_accessor",
            sc_gltf_writer_add_accessor(writer, SC_STREAM_LONG_INDICES,
                                        mesh->indices + 3 * (size_t)surface->first_triangle,
                                        3 * (size_t)surface->triangle_count));
    }
}

/* Takes over a list's text, with a comma after each number. An indented file would take a line for
 * each. */
static json_object *list_on_one_line(GString *numbers)
{
    g_string_truncate(numbers, MAX(numbers->len, 1) - 1);
    g_string_append_c(g_string_prepend_c(numbers, '['), ']');
    json_object *list = json_object_new_array();
    json_object_set_serializer(list, json_object_userdata_to_json_string, strdup(numbers->str),
                               json_object_free_userdata);
    g_string_free(numbers, TRUE);
    return list;
}

void sc_export_collision_to_metadata(const ScExport *export)
{
    const ScCollisionMesh *mesh = export->collision;
    json_object *description = add_description(export);
    g_autofree vec3s *positions = positions_in_metres(export);
    GString *coordinates = g_string_new(NULL);
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i++) {
        sc_json_append_float(coordinates, positions[i / 3].raw[i % 3]);
        g_string_append_c(coordinates, ',');
    }
    json_object_object_add(description, "positions", list_on_one_line(coordinates));
    const uint32_t *next = mesh->indices;
    for (guint i = 0; i < mesh->surface_count; i++) {
        GString *indices = g_string_new(NULL);
        for (size_t left = 3 * (size_t)mesh->surfaces[i].triangle_count; left > 0; left--)
            g_string_append_printf(indices, "%u,", *next++);
        json_object_object_add(add_surface(description, &mesh->surfaces[i]), "indices",
                               list_on_one_line(indices));
    }
}
