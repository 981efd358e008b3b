#include "model/records/group.h"

#include <glib/gi18n.h>

/* How much the sizes of a group's three scales may differ, as a share. */
#define SCALE_TOLERANCE 1e-4F

static const ScProperty group_properties[] = {
    SC_NAME_PROPERTY,
    {"copy_of", N_("Linked to"), N_("The group whose members this one shows"), SC_VALUE_REFERENCE,
     offsetof(ScGroup, copy_of), .target = SC_KIND_GROUP},
    {"prefab", N_("Prefab"),
     N_("If so, it is in the palette and not in the level, and only its linked copies show"),
     SC_VALUE_BOOL, offsetof(ScGroup, prefab)},
    SC_POSITION_PROPERTIES,
    {"scale", N_("Scale"), N_("The same along each axis, but that a negative value mirrors"),
     SC_VALUE_FLOAT, offsetof(ScPlaced, transform.scale), "[1, 1, 1]", .count = 3,
     .min = -SC_MAX_COORDINATE, .max = SC_MAX_COORDINATE, .flags = SC_PROPERTY_PLACEMENT},
    SC_EDITING_PROPERTIES(ScPlaced),
    SC_NODE_PROPERTIES,
    {"instances", N_("Instances"), N_("The light and paint of a linked copy’s members"),
     SC_VALUE_LIST, offsetof(ScGroup, instances), .target = SC_KIND_INSTANCE_COLORS},
    SC_IMPORT_PROPERTIES,
    {"former_original", .type = SC_VALUE_RECORD, .offset = offsetof(ScGroup, former_original),
     .flags = SC_PROPERTY_DERIVED},
    {0},
};

static const ScProperty instance_properties[] = {
    {"member", N_("Member"),
     N_("Its list and id, as in “tiles 12”, after those of the linked copies that it is in, as in "
        "“groups 3/tiles 12”; of a terrain’s chunk, its column and row, as in “chunk 0 2”"),
     SC_VALUE_TEXT, offsetof(ScInstanceColors, member), .flags = SC_PROPERTY_REQUIRED},
    SC_COLOR_LAYER_PROPERTIES,
    SC_PAINT_MESH_PROPERTIES,
    {0},
};

static const ScProperty layer_properties[] = {
    SC_NAME_PROPERTY,
    SC_EDITING_PROPERTIES(ScLayer),
    {"exported", N_("Exported"), N_("If not, the export, the bake and renders leave it out"),
     SC_VALUE_BOOL, offsetof(ScLayer, exported), "true"},
    {0},
};

static bool finish(ScRecord *record, GError **error)
{
    if (sc_is_prefab(record) &&
        (record->parent != SC_NO_ID || sc_group_cast(record)->copy_of != SC_NO_ID))
        return sc_fail(error, SC_ERROR_INVALID,
                       _("prefab: a prefab cannot be in a group, or be a linked copy"));
    /* An uneven scale would shear a turned member, which no transform can hold. */
    const vec3s size = glms_vec3_abs(((const ScPlaced *)record)->transform.scale);
    if (glms_vec3_min(size) < (1 - SCALE_TOLERANCE) * glms_vec3_max(size))
        return sc_fail(error, SC_ERROR_INVALID,
                       _("scale: a group is scaled evenly along all axes"));
    return sc_placed_finish(record, error);
}

const ScRecordType sc_group_type = {"groups",
                                    N_("Group"),
                                    sizeof(ScGroup),
                                    group_properties,
                                    .sparse = true,
                                    .finish = finish,
                                    .transform = sc_placed_transform,
                                    .icon = "sconce-group-symbolic"};
const ScRecordType sc_instance_colors_type = {"instance", N_("Instance"), sizeof(ScInstanceColors),
                                              instance_properties, .sparse = true};
const ScRecordType sc_layer_type = {"layers", N_("Layer"), sizeof(ScLayer), layer_properties,
                                    .sparse = true};
