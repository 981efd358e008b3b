/* A map's entities as objects and teleports. */
#include "editor/exchange/map/conversion.h"
#include "model/file/instances.h"
#include "model/game/zones.h"
#include "model/level/level-query.h"

/* Keys that only TrenchBroom has a use for. */
#define EDITOR_PREFIX "_tb_"
#define START_CLASS "info_player_start"

static bool is_class(const ScMapEntity *entity, const char *name)
{
    return g_str_equal(sc_map_value(entity, "classname"), name);
}

/* Where the entity's feet are, and which way it looks. */
static ScStance stance_of(const ScConversion *conversion, const ScMapEntity *entity)
{
    ScPoint origin = {0};
    sc_entity_point(conversion, entity, "origin", &origin);
    if (g_str_has_prefix(sc_map_value(entity, "classname"), "info_player_"))
        origin.z -= SC_MAP_PLAYER_HEIGHT;
    /* Pitch, yaw and roll. The yaw is anticlockwise from east. */
    ScPoint angles = {{0, sc_entity_number(conversion, entity, "angle", 0), 0}};
    sc_entity_point(conversion, entity, "angles", &angles);
    return (ScStance){sc_conversion_point(conversion, origin),
                      fmod(fmod(90 - angles.y, 360) + 360, 360)};
}

/* With decimal points in any locale, as in a map's own keys. */
static char *vector_text(vec3s vector)
{
    char numbers[3][G_ASCII_DTOSTR_BUF_SIZE];
    for (int axis = 0; axis < 3; axis++)
        g_ascii_formatd(numbers[axis], sizeof numbers[axis], "%g", vector.raw[axis]);
    return g_strjoin(" ", numbers[0], numbers[1], numbers[2], NULL);
}

static GVariant *properties_of(const ScMapEntity *entity, const ScBounds *bounds)
{
    GVariantBuilder keys = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (guint i = 0; i < entity->pairs->len; i++) {
        const ScMapPair *pair = &g_array_index(entity->pairs, ScMapPair, i);
        if (!g_str_has_prefix(pair->key, EDITOR_PREFIX))
            g_variant_builder_add(&keys, "{ss}", pair->key, pair->value);
    }
    if (bounds != NULL && sc_map_value(entity, "_size")[0] == '\0') {
        const vec3s size = sc_bounds_size(*bounds);
        g_autofree char *text = vector_text(size);
        g_variant_builder_add(&keys, "{ss}", "_size", text);
    }
    return g_variant_ref_sink(g_variant_builder_end(&keys));
}

static bool is_in_range(vec3s point)
{
    return glms_vec3_max(glms_vec3_abs(point)) <= SC_MAX_COORDINATE;
}

/* A zone fires on an exit floor, so the tiles around its trigger cell are marked as such. */
static void mark_exit_floors(ScLevel *level, const ScZone *zone)
{
    const char *surface = sc_profile_surface_for(sc_level_profile(level), SC_SURFACE_EXIT_FLOOR);
    ScBounds column = sc_bounds_grow(sc_zone_trigger_bounds(zone), -SC_PLANE_EPSILON);
    column.min.y = -INFINITY;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        if (!sc_tile_or_brush(walk.record)->solid ||
            !sc_bounds_overlap(column, sc_level_bounds_of(level, walk.record)))
            continue;
        g_autoptr(ScTile) tile = (ScTile *)sc_record_copy(walk.record);
        sc_text_set(&tile->surface, surface);
        sc_level_put_saved(level, SC_RECORD(tile), NULL);
    }
}

/* False, with a note, if it leads nowhere. */
static bool put_teleport(ScConversion *conversion, const ScMapEntity *entity, ScBounds bounds,
                         const ScZone *start)
{
    const ScMapEntity *target = sc_entity_target(conversion, entity);
    if (target != NULL) {
        const ScStance arrival = stance_of(conversion, target);
        /* Firing a zone switches the fog and the sky, which in a map are the same everywhere. */
        g_autoptr(ScZone) zone = (ScZone *)sc_record_copy(&start->record);
        zone->record.id = SC_NO_ID;
        zone->start = false;
        sc_text_set(&zone->record.name, sc_map_value(entity, "target"));
        sc_text_set(&zone->record.target_name, sc_map_value(entity, "targetname"));
        sc_zone_set_trigger(zone, sc_bounds_center(bounds));
        zone->target = arrival.position;
        zone->facing = arrival.facing;
        sc_containers_place(conversion, entity, &zone->record);
        if (sc_level_put(conversion->level, SC_RECORD(zone), NULL)) {
            mark_exit_floors(conversion->level, zone);
            return true;
        }
    }
    sc_notes_line(conversion->notes, SC_NOTE_LOST_TELEPORT, entity->line, NULL);
    return false;
}

static void put_object(ScConversion *conversion, const ScMapEntity *entity, ScObject *object,
                       const ScBounds *bounds)
{
    const char *class_name = sc_map_value(entity, "classname");
    if (is_class(entity, START_CLASS))
        class_name =
            sc_profile_class_for(sc_level_profile(conversion->level), SC_OBJECT_PLAYER_START);
    sc_text_set(&object->placed.record.name, sc_entity_title(entity));
    sc_text_set(&object->class_name, class_name);
    object->properties = properties_of(entity, bounds);
    sc_containers_place(conversion, entity, SC_RECORD(object));
    if (!sc_level_put(conversion->level, SC_RECORD(object), NULL))
        sc_notes_line(conversion->notes, SC_NOTE_FAR_ENTITY, entity->line, NULL);
}

/* Objects cast none, so an unseen tile does, where the object starts. */
static void put_shadow(ScConversion *conversion, const ScMapEntity *entity, const ScObject *object)
{
    g_autoptr(ScTile) tile = sc_tile_new();
    g_autofree char *name = g_strconcat(sc_entity_title(entity), " shadow", NULL);
    sc_text_set(&tile->placed.record.name, name);
    tile->placed.transform = object->placed.transform;
    tile->mesh = object->mesh;
    tile->visible = tile->solid = false;
    sc_containers_place(conversion, entity, SC_RECORD(tile));
    sc_level_put(conversion->level, SC_RECORD(tile), NULL);
}

static void put_trigger(ScConversion *conversion, const ScMapEntity *entity,
                        const ScMapSolid *solid)
{
    g_autoptr(ScBrush) brush = sc_brush_new();
    brush->operation = SC_BRUSH_TRIGGER;
    sc_brushes_set_shape(conversion, brush, solid);
    sc_text_set(&SC_RECORD(brush)->name, sc_entity_title(entity));
    sc_text_set(&brush->class_name, sc_map_value(entity, "classname"));
    brush->properties = properties_of(entity, NULL);
    sc_containers_place(conversion, entity, SC_RECORD(brush));
    if (!sc_level_put_saved(conversion->level, SC_RECORD(brush), NULL))
        sc_notes_line(conversion->notes, SC_NOTE_OPEN_BRUSH, solid->line, NULL);
}

/* A door, a lift or a trigger: its brushes hide only each other, since it moves or is unseen. */
static bool put_brush_entity(ScConversion *conversion, const ScMapEntity *entity,
                             const ScZone *start, GError **error)
{
    g_autoptr(ScSolids) solids = sc_solids_new();
    const ScMapShading shading = sc_entity_shading(conversion, entity, false);
    sc_solids_add(solids, entity, SC_BRUSHES_SOLID, shading, conversion->notes);
    if (!conversion->options.editable)
        sc_notes_count(conversion->notes, SC_NOTE_UNSEEN_FACES, sc_solids_unseen_faces(solids));
    ScPointBox box;
    if (!sc_solids_box(solids, &box))
        return true;
    const vec3s corner = sc_conversion_point(conversion, box.min);
    const ScBounds bounds =
        sc_bounds_add((ScBounds){corner, corner}, sc_conversion_point(conversion, box.max));
    if (!is_in_range(bounds.min) || !is_in_range(bounds.max)) {
        sc_notes_line(conversion->notes, SC_NOTE_FAR_ENTITY, entity->line, NULL);
        return true;
    }
    if (is_class(entity, "trigger_teleport") && put_teleport(conversion, entity, bounds, start))
        return true;
    /* The game draws no trigger, whatever its texture. */
    const bool trigger =
        g_ascii_strncasecmp(sc_map_value(entity, "classname"), "trigger", strlen("trigger")) == 0;
    /* One of several brushes stays an object, or it would fire once for each. */
    if (trigger && conversion->options.editable && sc_solids_count(solids) == 1) {
        put_trigger(conversion, entity, sc_solids_at(solids, 0));
        return true;
    }
    g_autoptr(ScObject) object = sc_object_new();
    vec3s *base = &object->placed.transform.position;
    *base = sc_bounds_center(bounds);
    base->y = bounds.min.y;
    g_autoptr(GPtrArray) polygons =
        trigger ? sc_polygon_list_new() : sc_solids_surface(solids, SC_DRAWN_MAP_LAYERS);
    if (!sc_surfaces_put_mesh(conversion, polygons, *base, sc_entity_title(entity), &object->mesh,
                              error))
        return false;
    put_object(conversion, entity, object, object->mesh == SC_NO_ID ? &bounds : NULL);
    if (object->mesh != SC_NO_ID && shading.casts_shadow)
        put_shadow(conversion, entity, object);
    if (object->mesh != SC_NO_ID && sc_light_intensity(shading.min_light) > 0)
        sc_notes_line(conversion->notes, SC_NOTE_LIGHT_KEY, entity->line, "_minlight");
    return true;
}

static void put_point_entity(ScConversion *conversion, const ScMapEntity *entity)
{
    const ScStance stance = stance_of(conversion, entity);
    g_autoptr(ScObject) object = sc_object_new();
    object->placed.transform.position = stance.position;
    object->placed.transform.rotation.y = 0 - stance.facing;
    put_object(conversion, entity, object, NULL);
}

/* A map for deathmatch alone has no other starts. */
static void set_arrival(const ScConversion *conversion, ScZone *start)
{
    const ScMapEntity *best = NULL;
    for (guint i = conversion->entities->len; i-- > 0;) {
        const ScMapEntity *entity = conversion->entities->pdata[i];
        if (is_class(entity, START_CLASS) ||
            (is_class(entity, "info_player_deathmatch") && !(best && is_class(best, START_CLASS))))
            best = entity;
    }
    const ScStance stance = best != NULL ? stance_of(conversion, best) : (ScStance){0};
    if (is_in_range(stance.position)) {
        start->target = stance.position;
        start->facing = stance.facing;
    }
}

static bool put_entities(ScConversion *conversion, const GPtrArray *entities, const ScZone *start,
                         GError **error)
{
    for (guint i = 0; i < entities->len; i++) {
        const ScMapEntity *entity = entities->pdata[i];
        if (entity->brushes->len > 0 && !put_brush_entity(conversion, entity, start, error))
            return false;
        if (entity->brushes->len == 0 && !sc_entity_is_light(entity))
            put_point_entity(conversion, entity);
    }
    return true;
}

bool sc_entities_import(ScConversion *conversion, ScZone *start, GError **error)
{
    set_arrival(conversion, start);
    return put_entities(conversion, conversion->entities, start, error) &&
           put_entities(conversion, conversion->omitted_entities, start, error);
}
