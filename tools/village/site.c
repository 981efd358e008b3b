#include "site.h"

#define LAMP_FULL_SHARE 0.4F
#define CLAIMED_SHARE 0.35F /* a claim's radius, over the width of its piece */
#define MAX_FOOT_RADIUS 0.45F

typedef struct {
    const Piece *piece;
    ScId mesh;
} Stock;

void site_put(Site *site, ScRecord *record)
{
    g_autoptr(GError) error = NULL;
    if (!sc_level_put(site->level, record, &error))
        g_error("%s: %s", sc_text(record->name), error->message);
}

ScId site_add_mesh(Site *site, const Shape *shape, const char *name, bool in_palette)
{
    g_autoptr(ScMesh) mesh = sc_mesh_builder_build(shape->builder);
    sc_text_set(&mesh->record.name, name);
    mesh->in_palette = in_palette;
    site_put(site, SC_RECORD(mesh));
    return mesh->record.id;
}

static void stock_up(Site *site, const Piece *pieces)
{
    for (const Piece *piece = pieces; piece->name != NULL; piece++) {
        g_autoptr(Shape) shape = shape_new();
        piece->model(shape, piece);
        const Stock stock = {piece, site_add_mesh(site, shape, piece->name, true)};
        g_hash_table_insert(site->kit, g_strdup(piece->name), g_memdup2(&stock, sizeof stock));
    }
}

Site *site_new(ScLevel *level, const Land *land)
{
    Site *site = g_new(Site, 1);
    *site = (Site){
        .level = level,
        .land = land,
        .kit = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .claims = g_array_new(FALSE, FALSE, sizeof(Knot)),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    stock_up(site, house_pieces);
    stock_up(site, landmark_pieces);
    stock_up(site, prop_pieces);
    stock_up(site, plant_pieces);
    return site;
}

void site_free(Site *site)
{
    g_hash_table_unref(site->kit);
    g_array_unref(site->claims);
    g_hash_table_unref(site->names);
    g_free(site);
}

/* Paint in the mesh's own colour hides the baked light, whatever a later bake makes of it. */
static GBytes *glow_of(const ScMesh *mesh)
{
    g_autofree ScRgba *paint = g_new0(ScRgba, mesh->data.vertex_count);
    bool glows = false;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        const uint8_t glow = look_of(run.material)->glow;
        for (guint i = 0; glow > 0 && i < 3 * run.triangle_count; i++) {
            paint[run.indices[i]] = sc_mesh_vertex(mesh, run.indices[i]).color;
            paint[run.indices[i]].a = glow;
            glows = true;
        }
    }
    return glows ? g_bytes_new(paint, mesh->data.vertex_count * sizeof *paint) : NULL;
}

ScTile *site_tile_new(const Site *site, ScId mesh, PieceBody body)
{
    ScTile *tile = sc_tile_new();
    tile->mesh = mesh;
    tile->casts_shadow = body == PIECE_SOLID;
    tile->solid = body != PIECE_AIRY;
    sc_bytes_take(&tile->paint_color, glow_of(sc_level_mesh(site->level, mesh)));
    return tile;
}

/* "Inn: Table", then "Inn: Table (2)". */
static void give_name(Site *site, ScRecord *record, const char *name)
{
    char *key = g_strdup_printf("%d %s: %s", record->kind, site->place, name);
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(site->names, key)) + 1;
    g_hash_table_insert(site->names, key, GINT_TO_POINTER(count));
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s: %s", site->place, name);
    if (count > 1)
        g_string_append_printf(text, " (%d)", count);
    sc_text_set(&record->name, text->str);
}

/* To the nearest thousandth, for numbers that read well in the file and the inspector. */
static vec3s tidy(vec3s value)
{
    for (int axis = 0; axis < 3; axis++)
        value.raw[axis] = roundf(value.raw[axis] * 1000) / 1000 + 0.0F;
    return value;
}

static ScLight *lamp_new(vec3s position, const Lamp *lamp)
{
    ScLight *light = sc_light_new();
    light->position = tidy(position);
    light->color = lamp->color;
    light->full_radius = lamp->radius * LAMP_FULL_SHARE;
    light->falloff_radius = lamp->radius;
    light->flicker = lamp->flicker;
    return light;
}

static const Stock *stock_of(const Site *site, const char *piece)
{
    const Stock *stock = g_hash_table_lookup(site->kit, piece);
    if (stock == NULL)
        g_error("the kit has no piece called %s", piece);
    return stock;
}

ScId site_mesh(const Site *site, const char *piece)
{
    return stock_of(site, piece)->mesh;
}

void site_transform(Site *site, const char *piece, ScTransform transform)
{
    const Stock *stock = stock_of(site, piece);
    g_autoptr(ScTile) tile = site_tile_new(site, stock->mesh, stock->piece->body);
    transform.rotation.y = fmodf(transform.rotation.y + 360, 360);
    tile->placed.transform =
        (ScTransform){tidy(transform.position), tidy(transform.rotation), tidy(transform.scale)};
    give_name(site, SC_RECORD(tile), piece);
    site_put(site, SC_RECORD(tile));

    const Lamp *lamp = &stock->piece->lamp;
    if (lamp->radius == 0)
        return;
    g_autoptr(ScLight) light = lamp_new(sc_matrix_point(&tile->placed.matrix, lamp->offset), lamp);
    give_name(site, SC_RECORD(light), piece);
    site_put(site, SC_RECORD(light));
}

void site_add_prefab(Site *site, const char *piece, const char *name)
{
    const Stock *stock = stock_of(site, piece);
    g_autoptr(ScGroup) prefab = sc_group_new();
    prefab->prefab = true;
    sc_text_set(&prefab->placed.record.name, name);
    site_put(site, SC_RECORD(prefab));
    g_autoptr(ScTile) tile = site_tile_new(site, stock->mesh, stock->piece->body);
    g_autoptr(ScLight) light = lamp_new(stock->piece->lamp.offset, &stock->piece->lamp);
    ScRecord *members[] = {SC_RECORD(tile), SC_RECORD(light)};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        sc_text_set(&members[i]->name, i == 0 ? piece : "Firelight");
        members[i]->parent = prefab->placed.record.id;
        site_put(site, members[i]);
    }
}

static float size_of(Spot spot)
{
    return spot.size > 0 ? spot.size : 1;
}

void site_place(Site *site, Spot spot)
{
    site_transform(site, spot.piece,
                   (ScTransform){spot.at, V(0, spot.yaw, 0), glms_vec3_broadcast(size_of(spot))});
}

vec3s site_drop(Site *site, Spot spot)
{
    const ScMesh *mesh = sc_level_mesh(site->level, stock_of(site, spot.piece)->mesh);
    /* In tenths, so that a bound's last bit cannot change what fits beside it. */
    const float width = roundf(10 * sc_bounds_size(mesh->data.bounds).x + 0.25F) / 10;
    const float radius = CLAIMED_SHARE * width * size_of(spot);
    /* As low as the ground gets around it, so that no side hangs over a slope. */
    spot.at.y = land_heights_around(site->land, spot.at, MIN(radius, MAX_FOOT_RADIUS)).lowest;
    if (!isfinite(spot.at.y))
        g_error("there is no ground under the %s at %g, %g", spot.piece, spot.at.x, spot.at.z);
    site_place(site, spot);
    const Knot claim = {spot.at, radius};
    g_array_append_val(site->claims, claim);
    return spot.at;
}

void site_drop_all(Site *site, const Spot *spots)
{
    for (const Spot *spot = spots; spot->piece != NULL; spot++)
        site_drop(site, *spot);
}

bool site_is_clear(const Site *site, vec3s at, float radius)
{
    if (course_distance(paths, at) < radius || course_distance(brook_bed, at) < radius + 1 ||
        map_distance(at, SQUARE_CENTRE) < SQUARE_RADIUS + 0.5F + radius)
        return false;
    for (int i = 0; i < PLOT_COUNT; i++) {
        vec3s outwards;
        if (plot_distance(&plots[i], at, &outwards) < radius)
            return false;
    }
    for (guint i = 0; i < site->claims->len; i++) {
        const Knot *claim = &g_array_index(site->claims, Knot, i);
        if (glms_vec3_distance(at, claim->at) < claim->radius + radius)
            return false;
    }
    return true;
}
