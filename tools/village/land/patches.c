#include "land/patches.h"

struct Patches {
    const char *name;
    int side, columns, count;
    Shape **shapes;
};

Patches *patches_new(const char *name, int side)
{
    const int columns = 2 * MAP_HALF_WIDTH / side + 1;
    const int count = columns * (2 * MAP_HALF_DEPTH / side + 1);
    Patches *patches = g_new(Patches, 1);
    *patches = (Patches){name, side, columns, count, g_new0(Shape *, count)};
    return patches;
}

static vec3s middle_of(const Patches *patches, int index)
{
    const int column = index % patches->columns;
    const int row = index / patches->columns;
    return V((column + 0.5F) * patches->side - MAP_HALF_WIDTH, 0,
             (row + 0.5F) * patches->side - MAP_HALF_DEPTH);
}

Shape *patches_at(Patches *patches, vec3s point)
{
    const int column = (int)(point.x + MAP_HALF_WIDTH) / patches->side;
    const int row = (int)(point.z + MAP_HALF_DEPTH) / patches->side;
    const int index = row * patches->columns + column;
    g_assert(index >= 0 && index < patches->count);
    if (patches->shapes[index] == NULL) {
        patches->shapes[index] = shape_new();
        shape_move(patches->shapes[index], glms_vec3_negate(middle_of(patches, index)));
    }
    return patches->shapes[index];
}

void patches_place(Patches *patches, Site *site, PieceBody body, const char *surface)
{
    for (int i = 0; i < patches->count; i++) {
        g_autoptr(Shape) shape = patches->shapes[i];
        if (shape == NULL || shape->vertices->len == 0)
            continue;
        const vec3s middle = middle_of(patches, i);
        g_autofree char *name =
            g_strdup_printf("%s %d, %d", patches->name, (int)middle.x - patches->side / 2,
                            (int)middle.z - patches->side / 2);
        g_autoptr(ScTile) tile = site_tile_new(site, site_add_mesh(site, shape, name, false), body);
        tile->placed.transform.position = middle;
        sc_text_set(&SC_RECORD(tile)->name, name);
        sc_text_set(&tile->surface, surface);
        site_put(site, SC_RECORD(tile));
    }
    g_free(patches->shapes);
    g_free(patches);
}
