#include "editor/tools/junction.h"

#include "editor/tools/piece.h"

#include <string.h>

/* The share of a wall's length that ornaments and bevels may add or take. */
#define TRIM 0.03F
#define SIDES 4
#define ALL_ARMS 0xFU

bool sc_arms_are_straight(ScArms arms)
{
    return arms == (SC_ARM_EAST | SC_ARM_WEST) || arms == (SC_ARM_SOUTH | SC_ARM_NORTH);
}

ScArms sc_arms_of(const ScMesh *mesh, const mat4s *matrix, const ScMesh *wall)
{
    mat4s turn = *matrix;
    turn.col[3] = (vec4s){{0, 0, 0, 1}};
    const ScBounds bounds = sc_bounds_transform(mesh->data.bounds, &turn);
    const vec3s size = sc_bounds_size(wall->data.bounds);
    const float length = MAX(size.x, size.z);
    const float slack = TRIM * length;
    if (fabsf(bounds.min.y - wall->data.bounds.min.y) > slack ||
        fabsf(bounds.max.y - wall->data.bounds.max.y) > slack)
        return 0;
    const float reaches[SIDES] = {bounds.max.x, bounds.max.z, -bounds.min.x, -bounds.min.z};
    ScArms arms = 0;
    for (unsigned side = 0; side < SIDES; side++) {
        if (fabsf(reaches[side] - length / 2) <= slack)
            arms |= 1U << side;
        else if (fabsf(reaches[side] - MIN(size.x, size.z) / 2) > slack)
            return 0;
    }
    /* A block has the box of a crossing. */
    return arms == ALL_ARMS && sc_piece_role(mesh) == SC_PIECE_BLOCK ? 0 : arms;
}

static size_t shared_prefix(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] != '\0' && a[length] == b[length])
        length++;
    return length;
}

/* Of "wall_corner" and "wall_corner_gated", the plainer goes with "wall". */
static bool is_better_match(const ScMesh *mesh, const ScMesh *rival, const ScMesh *wall)
{
    const char *name = sc_text(mesh->record.name);
    const char *rival_name = sc_text(rival->record.name);
    const size_t shared = shared_prefix(name, sc_text(wall->record.name));
    const size_t rival_shared = shared_prefix(rival_name, sc_text(wall->record.name));
    return shared != rival_shared ? shared > rival_shared : strlen(name) < strlen(rival_name);
}

ScJunction sc_junction_find(const ScLevel *level, const ScMesh *wall, ScArms arms)
{
    const mat4s unturned = glms_mat4_identity();
    ScJunction best = {0};
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MESH)); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_mesh_cast(walk.record);
        const ScArms own = mesh->in_palette ? sc_arms_of(mesh, &unturned, wall) : 0;
        for (unsigned turns = 0; turns < SIDES; turns++) {
            if (((own << turns | own >> (SIDES - turns)) & ALL_ARMS) == arms &&
                (best.mesh == NULL || is_better_match(mesh, best.mesh, wall)))
                best = (ScJunction){mesh, (int)turns};
        }
    }
    return best;
}
