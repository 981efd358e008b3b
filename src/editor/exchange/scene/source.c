#include "editor/exchange/scene/source.h"

#include "model/file/disk.h"

/* A cylinder of ten sides is smooth, and a 45 degree bevel is not. */
#define DEFAULT_CREASE_ANGLE 40

/* Kits are often named like "wall.gltf.glb". */
static char *stem_of(const char *path)
{
    g_autofree char *stem = sc_path_stem(path);
    return sc_import_accepts(stem) ? sc_path_stem(stem) : g_steal_pointer(&stem);
}

static void free_node(ScSourceNode *node)
{
    g_clear_pointer(&node->properties, g_variant_unref);
    g_clear_pointer(&node->record, sc_record_unref);
    g_free(node->name);
    g_aligned_free(node);
}

static void free_mesh(ScSourceMesh *mesh)
{
    g_ptr_array_unref(mesh->primitives);
    g_free(mesh);
}

static void clear_track(ScSourceTrack *track)
{
    g_array_unref(track->keys);
}

static void clear_zone(ScSourceZone *zone)
{
    sc_zone_unref(zone->zone);
}

static void free_clip(ScSourceClip *clip)
{
    g_array_unref(clip->tracks);
    g_free(clip->name);
    g_free(clip);
}

ScSource *sc_source_new(const char *path, const ScImportOptions *options, ScSceneStatus *status)
{
    ScSource *source = g_new(ScSource, 1);
    *source = (ScSource){
        .path = g_canonicalize_filename(path, NULL),
        .stem = stem_of(path),
        .options = *options,
        .status = status,
        .finder = sc_finder_new(path, options->textures),
        .notes = sc_notes_new(),
        .nodes = g_ptr_array_new_with_free_func((GDestroyNotify)free_node),
        .meshes = g_ptr_array_new_with_free_func((GDestroyNotify)free_mesh),
        .clips = g_ptr_array_new_with_free_func((GDestroyNotify)free_clip),
        .zones = g_array_new(FALSE, FALSE, sizeof(ScSourceZone)),
        .members = g_array_new(FALSE, FALSE, sizeof(ScSourceMember)),
        .cell_size_is_open = options->cell_size == 0,
        .crease_angle = DEFAULT_CREASE_ANGLE,
        .level = sc_level_new(),
    };
    g_array_set_clear_func(source->zones, (GDestroyNotify)clear_zone);
    if (source->cell_size_is_open)
        source->options.cell_size = 1;
    sc_finder_allow(source->finder, options->allowed);
    return source;
}

void sc_source_free(ScSource *source)
{
    sc_level_free(source->level);
    g_array_unref(source->members);
    g_array_unref(source->zones);
    g_ptr_array_unref(source->clips);
    g_ptr_array_unref(source->meshes);
    g_ptr_array_unref(source->nodes);
    sc_notes_free(source->notes);
    sc_finder_free(source->finder);
    g_free(source->stem);
    g_free(source->path);
    g_free(source);
}

mat4s sc_source_matrix(const ScSource *source, mat4s matrix)
{
    matrix.col[3] =
        glms_vec4(glms_vec3_divs(glms_vec3(matrix.col[3]), source->options.cell_size), 1);
    matrix.m03 = matrix.m13 = matrix.m23 = 0;
    return matrix;
}

ScSourceNode *sc_source_add_node(ScSource *source, ScSourceNode *parent, const char *name,
                                 mat4s local)
{
    ScSourceNode *node = g_aligned_alloc0(1, sizeof *node, _Alignof(ScSourceNode));
    node->local = sc_source_matrix(source, local);
    node->matrix = parent != NULL ? glms_mat4_mul(parent->matrix, node->local) : node->local;
    node->parent = parent;
    node->index = source->nodes->len;
    node->name = g_utf8_make_valid(name[0] != '\0' ? name : source->stem, -1);
    if (parent != NULL)
        parent->has_children = true;
    g_ptr_array_add(source->nodes, node);
    return node;
}

void sc_source_add_member(ScSource *source, const ScSourceNode *node, const ScRecord *record)
{
    const ScSourceMember member = {sc_record_key(record), node};
    g_array_append_val(source->members, member);
}

ScSourceClip *sc_source_add_clip(ScSource *source, const char *name)
{
    ScSourceClip *clip = g_new0(ScSourceClip, 1);
    clip->name = name[0] != '\0' ? g_utf8_make_valid(name, -1)
                                 : g_strdup_printf("Clip %u", source->clips->len + 1);
    clip->tracks = g_array_new(FALSE, FALSE, sizeof(ScSourceTrack));
    g_array_set_clear_func(clip->tracks, (GDestroyNotify)clear_track);
    g_ptr_array_add(source->clips, clip);
    return clip;
}

GArray *sc_source_clip_add_track(ScSourceClip *clip, ScSourceNode *node, ScChannel channel)
{
    const ScSourceTrack track = {node, channel, g_array_new(FALSE, FALSE, sizeof(ScKeyframe))};
    g_array_append_val(clip->tracks, track);
    node->is_moved = true;
    return track.keys;
}

guint sc_source_color_layer(ScSource *source, guint count)
{
    source->color_layer_count = MAX(source->color_layer_count, count);
    return source->color_layer < count ? source->color_layer : 0;
}

vec3s sc_display_color(vec3s linear)
{
    for (int channel = 0; channel < 3; channel++) {
        /* The formula leaves white a hair under 1, which would round to byte 127. */
        if (linear.raw[channel] != 1)
            linear.raw[channel] = sc_linear_to_srgb(linear.raw[channel]);
    }
    return linear;
}
