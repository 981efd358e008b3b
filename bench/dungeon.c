#include "dungeon.h"

#include "editor/bake/bake.h"
#include "editor/edits/merge.h"
#include "editor/exchange/import.h"
#include "editor/exchange/kit.h"

#define SEED 3
/* Along each side. */
#define ROOMS 6
#define PIECES_IN_A_ROOM 3
/* In cells. */
#define PIECE_SIDE 4
#define ROOM_SIDE (PIECES_IN_A_ROOM * PIECE_SIDE)
/* Of the inner walls that the maze leaves closed, the shares that get an opening all the same. */
#define LOOP_SHARE 0.1
#define WINDOW_SHARE 0.15
#define GATE_SHARE 0.1

typedef enum {
    FLOOR,
    WALL,
    DOORWAY,
    WINDOW,
    GATE,
    PILLAR,
    BARREL,
    TABLE,
    PIECE_COUNT,
} Piece;

/* Up to the first dot. Half a wall leaves a doorway with no door in it. */
static const char *const file_names[PIECE_COUNT] = {"floor_tile_large", "wall",        "wall_half",
                                                    "wall_window_open", "wall_gated",  "pillar",
                                                    "barrel_large",     "table_medium"};

typedef struct {
    ScEdit *edit;
    GRand *random;
    ScId meshes[PIECE_COUNT];
    bool reached[ROOMS][ROOMS];
    bool doors[2][ROOMS][ROOMS]; /* by x and z: in a room's west wall, and in its north one */
} Builder;

static char *find_file(const char *folder, const char *stem, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (listing == NULL)
        return NULL;
    for (const char *name; (name = g_dir_read_name(listing)) != NULL;) {
        if (g_str_has_prefix(name, stem) && name[strlen(stem)] == '.' && sc_import_accepts(name))
            return g_build_filename(folder, name, NULL);
    }
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "%s: holds no model named %s", folder, stem);
    return NULL;
}

static bool read_pieces(Builder *builder, const char *folder, GError **error)
{
    for (Piece piece = 0; piece < PIECE_COUNT; piece++) {
        g_autofree char *path = find_file(folder, file_names[piece], error);
        g_autoptr(ScKit) kit =
            path != NULL ? sc_kit_read((const char *[]){path, NULL}, NULL, 1, NULL, error) : NULL;
        if (kit == NULL)
            return false;
        g_autoptr(GArray) keys =
            sc_edit_merge(builder->edit, kit->pieces->pdata[0], SC_KIND_BIT(SC_KIND_MESH));
        builder->meshes[piece] = g_array_index(keys, ScKey, 0).id;
    }
    return true;
}

static void place(const Builder *builder, Piece piece, float x, float z, float yaw)
{
    ScTile *tile = (ScTile *)sc_record_new(SC_KIND_TILE);
    tile->mesh = builder->meshes[piece];
    tile->placed.transform.position = sc_vec3(x, 0, z);
    tile->placed.transform.rotation.y = yaw;
    sc_edit_add(builder->edit, SC_RECORD(tile));
}

/* Depth first, so that one way leads from each room to each other. */
static void dig(Builder *builder, int x, int z)
{
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    builder->reached[x][z] = true;
    const int first = g_rand_int_range(builder->random, 0, 4);
    for (int i = 0; i < 4; i++) {
        const int to_x = x + steps[(first + i) % 4][0];
        const int to_z = z + steps[(first + i) % 4][1];
        if (MIN(to_x, to_z) < 0 || MAX(to_x, to_z) >= ROOMS || builder->reached[to_x][to_z])
            continue;
        builder->doors[to_z != z][MAX(x, to_x)][MAX(z, to_z)] = true;
        dig(builder, to_x, to_z);
    }
}

static Piece choose_opening(const Builder *builder, bool northern, int line, int room)
{
    if (line == 0 || line == ROOMS)
        return WALL;
    const double chance = g_rand_double(builder->random);
    if (chance < LOOP_SHARE ||
        builder->doors[northern][northern ? room : line][northern ? line : room])
        return DOORWAY;
    if (chance < LOOP_SHARE + WINDOW_SHARE)
        return WINDOW;
    return chance < LOOP_SHARE + WINDOW_SHARE + GATE_SHARE ? GATE : WALL;
}

static void build_wall(const Builder *builder, bool northern, int line, int room)
{
    const Piece opening = choose_opening(builder, northern, line, room);
    const int opened = g_rand_int_range(builder->random, 0, PIECES_IN_A_ROOM);
    for (int i = 0; i < PIECES_IN_A_ROOM; i++) {
        const Piece piece = i == opened ? opening : WALL;
        const float along = room * ROOM_SIDE + (i + 0.5F) * PIECE_SIDE;
        if (northern)
            place(builder, piece, along, line * ROOM_SIDE, 0);
        else
            place(builder, piece, line * ROOM_SIDE, along, 90);
    }
}

static void furnish(const Builder *builder, int x, int z)
{
    for (int row = 0; row < PIECES_IN_A_ROOM; row++) {
        for (int column = 0; column < PIECES_IN_A_ROOM; column++)
            place(builder, FLOOR, x * ROOM_SIDE + (column + 0.5F) * PIECE_SIDE,
                  z * ROOM_SIDE + (row + 0.5F) * PIECE_SIDE, 0);
    }
    const Piece prop = g_rand_boolean(builder->random) ? BARREL : TABLE;
    const float east = g_rand_double_range(builder->random, PIECE_SIDE, ROOM_SIDE - PIECE_SIDE);
    const float south = g_rand_double_range(builder->random, PIECE_SIDE, ROOM_SIDE - PIECE_SIDE);
    place(builder, prop, x * ROOM_SIDE + east, z * ROOM_SIDE + south, 0);
}

static void lay_out(Builder *builder)
{
    dig(builder, 0, 0);
    for (int x = 0; x <= ROOMS; x++) {
        for (int z = 0; z <= ROOMS; z++) {
            place(builder, PILLAR, x * ROOM_SIDE, z * ROOM_SIDE, 0);
            if (z < ROOMS)
                build_wall(builder, false, x, z);
            if (x < ROOMS)
                build_wall(builder, true, z, x);
            if (x < ROOMS && z < ROOMS)
                furnish(builder, x, z);
        }
    }
    const ScLevel *level = sc_edit_level(builder->edit);
    ScGrid *grid = SC_EDIT(ScGrid, builder->edit, sc_level_grid(level));
    grid->origin[0] = grid->origin[1] = -1;
    grid->width = grid->height = ROOMS * ROOM_SIDE + 2;
    SC_EDIT(ScBakeSettings, builder->edit, sc_level_bake(level))->quality = SC_QUALITY_CLASSIC;
}

ScLevel *dungeon_new(const char *folder, GError **error)
{
    g_autoptr(ScLevel) level = sc_level_new();
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    Builder builder = {edit, random};
    if (!read_pieces(&builder, folder, error))
        return NULL;
    lay_out(&builder);
    if (!sc_edit_apply(edit, level, error) || !sc_bake_in_place(level, NULL, NULL, NULL, error))
        return NULL;
    return g_steal_pointer(&level);
}
