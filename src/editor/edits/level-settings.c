#include "editor/edits/level-settings.h"

#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/file/record-reader.h"
#include "model/level/level-query.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>

/* What pokes out of the grid by less than this, in cells, does not make it grow. */
#define GRID_SLACK 1e-3F
#define DEATH_PLANE_THICKNESS 0.25F
/* Sconce writes the settings first, so this much of a file is plenty. */
#define PEEK_BYTES 65536

static bool covers(const ScGrid *grid, int width, int height, vec3s point)
{
    const float column = point.x - grid->origin[0];
    const float row = point.z - grid->origin[1];
    return column >= 0 && row >= 0 && column < width && row < height;
}

static bool is_cut_off(const ScGrid *grid, int width, int height, vec3s point)
{
    return covers(grid, grid->width, grid->height, point) && !covers(grid, width, height, point);
}

static guint region_cells_lost(const ScLevel *level, int width, int height)
{
    const ScGrid *grid = sc_level_grid(level);
    GVariant *cells = sc_level_regions(level)->cells;
    const int rows = cells != NULL ? MIN((int)g_variant_n_children(cells), grid->height) : 0;
    guint lost = 0;
    for (int row = 0; row < rows; row++) {
        const char *digits = NULL;
        g_variant_get_child(cells, row, "&s", &digits);
        for (int column = 0; column < grid->width && digits[column] != '\0'; column++)
            lost += digits[column] != '0' && (row >= height || column >= width);
    }
    return lost;
}

ScGridLoss sc_grid_loss(const ScLevel *level, int width, int height)
{
    const ScGrid *grid = sc_level_grid(level);
    ScGridLoss loss = {.region_cells = region_cells_lost(level, width, height)};
    for (ScWalk walk = sc_level_walk(level, SC_ALL_KINDS); sc_walk_next(&walk);) {
        const ScBounds bounds = sc_level_bounds_of(level, walk.record);
        if (!sc_bounds_is_empty(bounds) &&
            is_cut_off(grid, width, height, sc_bounds_center(bounds))) {
            loss.lights += walk.record->kind == SC_KIND_LIGHT;
            loss.placed += sc_placed_cast(walk.record) != NULL;
        }
        const ScZone *zone = sc_zone_cast(walk.record);
        if (zone == NULL || zone->start)
            continue;
        const vec3s trigger =
            sc_zone_is_volume(zone) ? zone->target : sc_vec3(zone->trigger[0], 0, zone->trigger[2]);
        loss.zones += is_cut_off(grid, width, height, trigger) ||
                      (zone->moves_player && is_cut_off(grid, width, height, zone->target));
    }
    return loss;
}

static const ScGrid *grid_after(const ScEdit *edit)
{
    return sc_grid_cast(sc_edit_find(edit, (ScKey){SC_KIND_GRID, SC_NO_ID}));
}

/* The origin moves by `east` and `south`. */
static void refit_grid(ScEdit *edit, int east, int south, int width, int height)
{
    const ScGrid *old = grid_after(edit);
    if (east == 0 && south == 0 && width == old->width && height == old->height)
        return;
    ScGrid *grid = SC_EDIT(ScGrid, edit, old);
    grid->origin[0] += east;
    grid->origin[1] += south;
    grid->width = width;
    grid->height = height;
    /* A size out of range is for applying the edit to refuse. */
    sc_regions_refit(SC_EDIT(ScRegions, edit, sc_level_regions(sc_edit_level(edit))), east, south,
                     CLAMP(width, 1, SC_MAX_GRID_SIDE), CLAMP(height, 1, SC_MAX_GRID_SIDE));
}

void sc_edit_resize_grid(ScEdit *edit, int width, int height)
{
    refit_grid(edit, 0, 0, width, height);
}

/* The whole cells that cover `overhang`, up to `room`. */
static int cells_to_add(float overhang, int room)
{
    return (int)CLAMP(ceilf(overhang - GRID_SLACK), 0, room);
}

void sc_edit_grow_grid(ScEdit *edit, ScBounds bounds)
{
    if (sc_bounds_is_empty(bounds))
        return;
    const ScGrid *grid = grid_after(edit);
    const ScBounds old = sc_grid_bounds(grid);
    const float lowest = -SC_MAX_COORDINATE;
    const int room_x = SC_MAX_GRID_SIDE - grid->width;
    const int room_z = SC_MAX_GRID_SIDE - grid->height;
    const int west = cells_to_add(old.min.x - MAX(bounds.min.x, lowest), room_x);
    const int north = cells_to_add(old.min.z - MAX(bounds.min.z, lowest), room_z);
    const int east = cells_to_add(bounds.max.x - old.max.x, room_x - west);
    const int south = cells_to_add(bounds.max.z - old.max.z, room_z - north);
    refit_grid(edit, -west, -north, grid->width + west + east, grid->height + north + south);
}

/* The role by which a tile or brush follows the death plane; plain if it does not. */
static ScSurfaceRole deadly_role(const ScLevel *level, const ScRecord *record)
{
    const ScSurfaceRole role =
        sc_profile_surface_role(sc_level_profile(level), sc_tile_or_brush(record)->surface);
    const bool plane = role == SC_SURFACE_DEATH_PLANE || role == SC_SURFACE_SEA;
    const bool follows = (role == SC_SURFACE_NO_FLOOR && record->kind != SC_KIND_TERRAIN_CHUNK) ||
                         (plane && record->kind == SC_KIND_BRUSH);
    return follows ? role : SC_SURFACE_PLAIN;
}

bool sc_death_plane_height(const ScLevel *level, float *height)
{
    static const ScSurfaceRole by_rank[] = {SC_SURFACE_DEATH_PLANE, SC_SURFACE_SEA,
                                            SC_SURFACE_NO_FLOOR};
    for (size_t i = 0; i < G_N_ELEMENTS(by_rank); i++) {
        ScBounds bounds = sc_bounds_empty();
        for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
            if (deadly_role(level, walk.record) == by_rank[i])
                bounds = sc_bounds_union(bounds, sc_level_bounds_of(level, walk.record));
        }
        if (!sc_bounds_is_empty(bounds)) {
            *height = bounds.max.y;
            return true;
        }
    }
    return false;
}

static bool add_death_plane(ScEdit *edit, float height, GError **error)
{
    const char *surface =
        sc_profile_surface_for(sc_level_profile(sc_edit_level(edit)), SC_SURFACE_DEATH_PLANE);
    if (surface == NULL)
        return sc_fail(error, SC_ERROR_INVALID,
                       _("the game profile has no surface kind with the role “death_plane”"));
    const ScGrid *grid = grid_after(edit);
    ScBrush *brush = sc_brush_new();
    ScPlaced *placed = &brush->tile.placed;
    sc_text_set(&placed->record.name, surface);
    sc_text_set(&brush->tile.surface, surface);
    placed->transform.position = sc_bounds_center(sc_grid_bounds(grid));
    placed->transform.position.y = height - DEATH_PLANE_THICKNESS;
    placed->transform.scale = sc_vec3(grid->width, DEATH_PLANE_THICKNESS, grid->height);
    /* Or every click that misses the level would select it. */
    placed->locked = true;
    brush->tile.visible = false;
    brush->tile.casts_shadow = false;
    brush->form.max_edge = SC_MAX_GRID_SIDE;
    /* It belongs to the level, not to the open group or the current layer. */
    sc_edit_set_destination(edit, SC_NO_ID, SC_NO_ID);
    sc_edit_add(edit, SC_RECORD(brush));
    return true;
}

bool sc_edit_set_death_plane(ScEdit *edit, float height, GError **error)
{
    const ScLevel *level = sc_edit_level(edit);
    float old_height;
    if (!sc_death_plane_height(level, &old_height))
        return add_death_plane(edit, height, error);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        if (deadly_role(level, walk.record) != SC_SURFACE_PLAIN)
            SC_EDIT(ScPlaced, edit, walk.record)->transform.position.y =
                sc_placed_cast(walk.record)->transform.position.y + (height - old_height);
    }
    return true;
}

uint32_t sc_unknown_flags(const ScLevel *level)
{
    const GPtrArray *named = sc_level_profile(level)->flags;
    uint32_t flags = sc_level_settings(level)->flags;
    for (guint i = 0; i < sc_record_list_length(named); i++)
        flags &= ~(UINT32_C(1) << sc_level_flag_cast(named->pdata[i])->bit);
    return flags;
}

/* Every key is optional, so without this any JSON file would pass for the default profile. */
static bool looks_like_profile(json_object *object)
{
    for (const ScProperty *property = sc_profile_type.properties; property->key; property++) {
        if (!g_str_equal(property->key, "name") &&
            json_object_object_get_ex(object, property->key, NULL))
            return true;
    }
    return false;
}

/* From a profile, or from a level. */
static ScRecord *parse_profile(GBytes *text, GError **error)
{
    g_autoptr(json_object) root = sc_json_parse_object(text, error);
    if (root == NULL)
        return NULL;
    json_object *object = NULL;
    if (!json_object_object_get_ex(root, sc_profile_type.key, &object))
        object = root;
    if (!looks_like_profile(object)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    _("this is not a game profile: it has none of a profile’s keys"));
        return NULL;
    }
    ScRecord *profile = sc_record_read(SC_KIND_PROFILE, object, error);
    if (profile == NULL)
        g_prefix_error(error, "%s", sc_profile_type.key);
    return profile;
}

bool sc_edit_load_profile(ScEdit *edit, const char *path, GError **error)
{
    g_autoptr(GBytes) text = sc_disk_read(path, error);
    if (text == NULL)
        return false;
    g_autoptr(ScRecord) loaded = parse_profile(text, error);
    if (loaded == NULL || !sc_record_finish(loaded, error)) {
        sc_prefix_path(error, path);
        return false;
    }
    ScRecord *profile = sc_edit_change(edit, &sc_level_profile(sc_edit_level(edit))->record);
    for (const ScProperty *property = sc_profile_type.properties; property->key; property++)
        sc_property_copy(property, loaded, profile);
    g_clear_pointer(&profile->unknown, g_variant_unref);
    profile->unknown = g_steal_pointer(&loaded->unknown);
    return true;
}

ScLevel *sc_level_new_from_base(const char *path, GError **error)
{
    g_autoptr(ScLevel) level = sc_level_open(path, error);
    if (level == NULL)
        return NULL;
    g_autoptr(ScRecord) settings = sc_record_copy(&sc_level_settings(level)->record);
    g_autofree char *name = sc_path_stem(path);
    sc_text_set(&((ScSettings *)settings)->base_level, name);
    return sc_level_put(level, settings, error) ? g_steal_pointer(&level) : NULL;
}

/* The start of a file as text, or NULL. */
static char *read_head(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, NULL);
    if (stream == NULL)
        return NULL;
    char *head = g_malloc0(PEEK_BYTES + 1);
    size_t size = 0;
    g_input_stream_read_all(G_INPUT_STREAM(stream), head, PEEK_BYTES, &size, NULL, NULL);
    return head;
}

char *sc_level_peek_chapter(const char *path)
{
    g_autofree char *head = read_head(path);
    g_autoptr(GRegex) opening = g_regex_new("\"settings\"\\s*:\\s*(?=[{])", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    if (head == NULL || !g_regex_match(opening, head, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, NULL, &start))
        return NULL;
    /* The parser stops at the end of the first value. */
    g_autoptr(json_object) settings = json_tokener_parse(head + start);
    json_object *chapter = json_object_object_get(settings, "chapter");
    if (!json_object_is_type(chapter, json_type_string) || json_object_get_string_len(chapter) == 0)
        return NULL;
    return g_utf8_make_valid(json_object_get_string(chapter), -1);
}
