/* A Quake map in the Valve 220 format, with groups and layers as TrenchBroom has them. */
#include "editor/exchange/export/map-brushes.h"
#include "editor/exchange/export/map-lights.h"
#include "editor/exchange/map/conversion.h"
#include "model/game/game-data.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

/* What an entity's brushes have in common, beside their group or layer. */
typedef enum {
    PASSABLE = 1 << 0,
    SMOOTH = 1 << 1,
    BRUSH_SETS = 1 << 2,
} BrushSet;

/* A group, a layer or the world. */
typedef struct {
    const ScRecord *record; /* NULL for the world */
    guint id;
    GString *sets[BRUSH_SETS]; /* the text of its brushes; NULL for none */
} Container;

typedef struct {
    ScExport *export;
    ScMapBrushes *brushes;
    GPtrArray *containers; /* by their ids */
    GHashTable *by_record;
    GString *out;
    const ScLinkIndex *links;
    GHashTable *targets; /* the nodes that links lead to */
} Writer;

static void free_container(gpointer data)
{
    Container *container = data;
    for (int set = 0; set < BRUSH_SETS; set++) {
        if (container->sets[set] != NULL)
            g_string_free(container->sets[set], TRUE);
    }
    g_free(container);
}

static void add_container(const Writer *writer, const ScRecord *record)
{
    Container *container =
        g_memdup2(&(Container){record, writer->containers->len}, sizeof(Container));
    g_ptr_array_add(writer->containers, container);
    g_hash_table_insert(writer->by_record, (gpointer)record, container);
}

/* In a map, the members of a group are on its layer. */
static Container *container_of(const Writer *writer, const ScRecord *node)
{
    const ScKey key = node->parent != SC_NO_ID ? (ScKey){SC_KIND_GROUP, node->parent}
                                               : (ScKey){SC_KIND_LAYER, node->layer};
    Container *container =
        g_hash_table_lookup(writer->by_record, sc_level_find(writer->export->level, key));
    return container != NULL ? container : writer->containers->pdata[0];
}

/* A map has no escapes that all its readers know. */
static void write_key(const Writer *writer, const char *key, const char *value)
{
    for (int i = 0; i < 2; i++) {
        g_autofree char *text = g_strdup(i == 0 ? key : value);
        g_strdelimit(g_strdelimit(text, "\"", '\''), "\r\n", ' ');
        g_string_append_printf(writer->out, "\"%s%s\"%c", text,
                               g_str_has_suffix(text, "\\") ? " " : "", i == 0 ? ' ' : '\n');
    }
}

static void write_numbers(const Writer *writer, const char *key, const double *numbers, int count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    sc_map_append_numbers(text, numbers, count);
    write_key(writer, key, text->str);
}

static void write_number(const Writer *writer, const char *key, double number)
{
    write_numbers(writer, key, &number, 1);
}

/* Takes over keys and their values in turn. */
static void write_keys(const Writer *writer, GStrv pairs)
{
    for (GStrv pair = pairs; *pair != NULL; pair += 2)
        write_key(writer, pair[0], pair[1]);
    g_strfreev(pairs);
}

static void begin_entity(const Writer *writer, const char *class_name, const Container *outer)
{
    g_string_append(writer->out, "{\n");
    write_key(writer, "classname", class_name);
    if (outer != NULL && outer->record != NULL)
        write_number(writer, outer->record->kind == SC_KIND_GROUP ? "_tb_group" : "_tb_layer",
                     outer->id);
}

static void end_entity(const Writer *writer, const GString *brushes)
{
    g_string_append(g_string_append(writer->out, brushes != NULL ? brushes->str : ""), "}\n");
}

static void write_world_keys(const Writer *writer)
{
    const ScLevel *level = writer->export->level;
    write_key(writer, "mapversion", "220");
    write_key(writer, SC_MAP_GENERATOR_KEY, SC_MAP_GENERATOR);
    write_key(writer, "message", sc_text(sc_level_settings(level)->record.name));
    if (sc_map_brushes_wads(writer->brushes)[0] != '\0')
        write_key(writer, "wad", sc_map_brushes_wads(writer->brushes));
    write_keys(writer, sc_map_keys_of_bake(sc_level_bake(level)));
}

static void write_container(const Writer *writer, const Container *container)
{
    const ScRecord *record = container->record;
    const ScLayer *layer = sc_layer_cast(record);
    begin_entity(writer, record != NULL ? "func_group" : "worldspawn",
                 sc_group_cast(record) != NULL ? container_of(writer, record) : NULL);
    if (record == NULL) {
        write_world_keys(writer);
    } else {
        write_key(writer, "_tb_type", layer != NULL ? "_tb_layer" : "_tb_group");
        /* TrenchBroom refuses one without a name. */
        write_key(writer, "_tb_name", sc_text(record->name)[0] != '\0' ? record->name : "Unnamed");
        write_number(writer, "_tb_id", container->id);
    }
    if (layer != NULL && layer->hidden)
        write_key(writer, "_tb_layer_hidden", "1");
    if (layer != NULL && layer->locked)
        write_key(writer, "_tb_layer_locked", "1");
    end_entity(writer, container->sets[0]);
    for (guint set = 1; set < BRUSH_SETS; set++) {
        if (container->sets[set] == NULL || container->sets[set]->len == 0)
            continue;
        begin_entity(writer, set & PASSABLE ? "func_detail_illusionary" : "func_group", container);
        if (set & SMOOTH)
            write_key(writer, "_phong", "1");
        end_entity(writer, container->sets[set]);
    }
}

static void add_brush(const Writer *writer, const ScBrush *brush)
{
    const ScTile *tile = &brush->tile;
    const char *material =
        sc_text(sc_level_material(writer->export->level, brush->form.material)->record.name);
    const bool passable = tile->visible && !tile->solid && sc_face_role(material) != SC_FACE_LIQUID;
    GString **text = &container_of(writer, SC_RECORD(brush))
                          ->sets[(passable ? PASSABLE : 0U) | (brush->smooth ? SMOOTH : 0U)];
    *text = *text != NULL ? *text : g_string_new(NULL);
    sc_map_brushes_write(writer->brushes, brush, *text);
    writer->export->stats.left_out[SC_LEFT_OUT_PAINT] += sc_tile_is_painted(tile);
}

static void write_target_name(const Writer *writer, const ScRecord *node)
{
    g_autofree char *name = sc_full_target_name(writer->export->level, node);
    if (name != NULL)
        write_key(writer, SC_TARGET_NAME_KEY, name);
}

/* For a link's target that is no entity in a map. */
static void write_stand_in(const Writer *writer, const ScRecord *node)
{
    const ScLevel *level = writer->export->level;
    const vec3s place = sc_bounds_center(sc_level_framed_bounds_of(level, node));
    begin_entity(writer, "info_notnull", container_of(writer, node));
    write_numbers(writer, "origin", sc_map_point(level, place).raw, 3);
    write_target_name(writer, node);
    end_entity(writer, NULL);
}

/* A directional light that is not baked shines only on objects, so the world's sun stands for it.
 */
static void write_light(const Writer *writer, const ScLight *light)
{
    const ScLevel *level = writer->export->level;
    const ScBakeSettings *bake = sc_level_bake(level);
    if (sc_light_is_local(light) ||
        (light->type == SC_LIGHT_DIRECTIONAL && light->baked && bake->directional_lights)) {
        begin_entity(writer, "light", container_of(writer, &light->record));
        write_keys(writer, sc_map_keys_of_light(level, light));
        write_target_name(writer, &light->record);
        end_entity(writer, NULL);
    } else if (light != sc_level_sun(level) || bake->sun_strength == 0) {
        writer->export->stats.left_out[SC_LEFT_OUT_LIGHTS]++;
    }
}

static const char *property_of(const ScObject *object, const char *key)
{
    return sc_text(sc_text_map_get(object->properties, key));
}

/* Doors, lifts and triggers are made of brushes. Appends a box if the object is one of those. */
static bool write_body(const Writer *writer, const ScObject *object, GString *out)
{
    const ScLevel *level = writer->export->level;
    ScPoint size;
    if (object->mesh != SC_NO_ID)
        return g_str_has_prefix(sc_text(object->class_name), "func_") &&
               sc_map_brushes_write_box(writer->brushes,
                                        sc_level_bounds_of(level, SC_RECORD(object)), object, out);
    if (sc_map_numbers(property_of(object, "_size"), size.raw, 3) != 3)
        return false;
    const ScBounds own = {sc_vec3(-size.x / 2, 0, -size.z / 2),
                          sc_vec3(size.x / 2, size.y, size.z / 2)};
    return sc_map_brushes_write_box(writer->brushes,
                                    sc_bounds_transform(own, &object->placed.matrix), NULL, out);
}

/* A key that says the same is kept as it was written, since -1 and -2 mean up and down. */
static void write_stance(const Writer *writer, const ScObject *object, const char *class_name)
{
    const ScTransform *transform = &object->placed.transform;
    ScPoint origin = sc_map_point(writer->export->level, transform->position);
    origin.z += g_str_has_prefix(class_name, "info_player_") ? SC_MAP_PLAYER_HEIGHT : 0;
    write_numbers(writer, "origin", origin.raw, 3);
    ScPoint angles = {0};
    const bool three = sc_map_numbers(property_of(object, "angles"), angles.raw, 3) == 3;
    if (!three)
        sc_map_numbers(property_of(object, "angle"), &angles.y, 1);
    const double yaw = fmod(transform->rotation.y + 450, 360);
    angles.y = fabs(remainder(yaw - angles.y, 360)) < SC_PLANE_EPSILON ? angles.y : yaw;
    write_numbers(writer, three ? "angles" : "angle", three ? angles.raw : &angles.y,
                  three ? 3 : 1);
}

/* A game knows its own defaults, so only what is set goes into a map. */
static void write_properties(const Writer *writer, const ScRecord *node, bool has_body)
{
    static const char *const replaced[] = {"angle", "angles", "origin", "classname", "_size", NULL};
    g_autoptr(ScGameData) data = sc_game_data_new(writer->export->level, writer->links, node);
    for (guint i = 0; i < data->values->len; i++) {
        const ScGameValue *value = sc_game_value_at(data, i);
        const bool is_set = !value->declared || value->targets != NULL ||
                            sc_text_map_get(sc_properties_of(node), value->key) != NULL;
        /* A door's angle is the way that it moves. */
        if (is_set && !g_strv_contains(&replaced[has_body ? 2 : 0], value->key) &&
            !g_str_has_prefix(value->key, "_tb_"))
            write_key(writer, value->key, value->text);
    }
}

static void write_trigger(const Writer *writer, const ScBrush *trigger)
{
    g_autofree char *word = g_strdelimit(
        g_strdup(trigger->class_name != NULL ? trigger->class_name : "trigger_multiple"), " ", '_');
    g_autoptr(GString) body = g_string_new(NULL);
    sc_map_brushes_write_trigger(writer->brushes, trigger, body);
    begin_entity(writer, word, container_of(writer, SC_RECORD(trigger)));
    write_properties(writer, SC_RECORD(trigger), true);
    end_entity(writer, body);
}

static void write_object(const Writer *writer, const ScObject *object)
{
    const char *class_name = sc_text(object->class_name);
    if (sc_profile_class(sc_level_profile(writer->export->level), class_name)->role ==
        SC_OBJECT_PLAYER_START)
        class_name = "info_player_start";
    g_autofree char *word =
        g_strdelimit(g_strdup(class_name[0] != '\0' ? class_name : "info_notnull"), " ", '_');
    g_autoptr(GString) body = g_string_new(NULL);
    const bool has_body = write_body(writer, object, body);
    begin_entity(writer, word, container_of(writer, SC_RECORD(object)));
    if (!has_body)
        write_stance(writer, object, word);
    write_properties(writer, SC_RECORD(object), has_body);
    end_entity(writer, body);
    if (object->mesh != SC_NO_ID)
        writer->export->stats.left_out[has_body ? SC_LEFT_OUT_SHAPES : SC_LEFT_OUT_MESHES]++;
}

static void write_node(const Writer *writer, const ScRecord *node)
{
    size_t *left_out = writer->export->stats.left_out;
    if (g_hash_table_contains(writer->targets, node) && !sc_is_classed(node) &&
        node->kind != SC_KIND_LIGHT)
        write_stand_in(writer, node);
    if (sc_is_trigger(node))
        write_trigger(writer, sc_brush_cast(node));
    else if (node->kind == SC_KIND_BRUSH && sc_brush_cast(node)->operation == SC_BRUSH_ADD)
        add_brush(writer, sc_brush_cast(node));
    else if (node->kind == SC_KIND_LIGHT)
        write_light(writer, sc_light_cast(node));
    else if (node->kind == SC_KIND_OBJECT)
        write_object(writer, sc_object_cast(node));
    else if (node->kind == SC_KIND_ZONE)
        left_out[SC_LEFT_OUT_ZONES] += !sc_zone_cast(node)->start;
    else if (node->kind == SC_KIND_LIGHT_AREA)
        left_out[SC_LEFT_OUT_LIGHT_AREAS]++;
    else if (node->kind == SC_KIND_TERRAIN)
        left_out[SC_LEFT_OUT_TERRAINS]++;
    else if (node->kind == SC_KIND_TILE)
        left_out[SC_LEFT_OUT_TILES]++;
}

static GHashTable *targets_of(const ScLinkIndex *index)
{
    GHashTable *targets = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) links = sc_link_index_all(index);
    for (guint i = 0; i < links->len; i++) {
        const GPtrArray *found = g_array_index(links, ScLink, i).targets;
        for (guint each = 0; each < sc_record_list_length(found); each++)
            g_hash_table_add(targets, found->pdata[each]);
    }
    return targets;
}

static GBytes *build_map(ScExport *export, GError **error)
{
    g_autoptr(ScMapBrushes) brushes = sc_map_brushes_new(export);
    g_autoptr(GPtrArray) containers = g_ptr_array_new_with_free_func(free_container);
    g_autoptr(GHashTable) by_record = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) entities = g_string_new(NULL);
    g_autoptr(ScLinkIndex) links = sc_link_index_new(export->level);
    g_autoptr(GHashTable) targets = targets_of(links);
    Writer writer = {export, brushes, containers, by_record, entities, links, targets};
    add_container(&writer, NULL);
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_LAYER) | SC_KIND_BIT(SC_KIND_GROUP);
    for (ScWalk walk = sc_level_walk(export->level, kinds); sc_walk_next(&walk);) {
        if (walk.kind == SC_KIND_GROUP || sc_layer_cast(walk.record)->exported)
            add_container(&writer, walk.record);
    }
    for (ScWalk walk = sc_level_walk(export->level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        if (walk.kind == SC_KIND_BRUSH)
            sc_progress_set(export->progress,
                            (double)walk.next / sc_level_count(export->level, SC_KIND_BRUSH));
        if (sc_progress_cancelled(export->progress, error))
            return NULL;
        write_node(&writer, walk.record);
    }
    /* The world comes first, and names the WADs of all the textures. */
    writer.out = g_string_new("// Game: Quake\n// Format: Valve\n");
    for (guint i = 0; i < containers->len; i++)
        write_container(&writer, containers->pdata[i]);
    return g_string_free_to_bytes(g_string_append(writer.out, entities->str));
}

const ScExporter sc_map_exporter = {".map", N_("Quake map (.map)"), build_map,
                                    .writes_brushes = true};
