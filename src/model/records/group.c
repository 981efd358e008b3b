#include "model/records/group.h"

#include <glib/gi18n.h>

/* How much the sizes of a group's three scales may differ, as a share. */
#define SCALE_TOLERANCE 1e-4F

#define PATH(field) offsetof(ScGroup, path.field)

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
    SC_TARGET_NAME_PROPERTY,
    {"points", N_("Points"), N_("With these, which are relative to it, the group is a path"),
     SC_VALUE_BYTES, PATH(points), .flags = SC_PROPERTY_POINTS},
    {"smooth", N_("Smooth"), N_("Whether the path curves through its points, and has no corners"),
     SC_VALUE_BOOL, PATH(smooth), "true"},
    {"closed", N_("Closed"), N_("Whether the path goes on from its last point to its first"),
     SC_VALUE_BOOL, PATH(closed)},
    {"follows_terrain", N_("Follow terrain"),
     N_("Whether what the path lays is on the terrain, whatever the heights of its points"),
     SC_VALUE_BOOL, PATH(follows_terrain)},
    {"surface", N_("Surface"), N_("The surface kind of what the path lays"), SC_VALUE_TEXT,
     PATH(surface)},
    {"solid", N_("Solid"), N_("Whether the player collides with what the path lays"), SC_VALUE_BOOL,
     PATH(solid), "true"},
    {"width", N_("Width"), N_("Of the path’s ribbon; 0 for none"), SC_VALUE_FLOAT, PATH(width),
     .max = 1024, .soft_max = 8, .unit = N_("cells")},
    {"material", N_("Material"), N_("Of the ribbon, down whose texture the path runs"),
     SC_VALUE_REFERENCE, PATH(material), .target = SC_KIND_MATERIAL},
    {"texture_size", N_("Texture size"),
     N_("The distance after which the ribbon’s texture repeats; 0 fits it to the width"),
     SC_VALUE_FLOAT, PATH(texture_size), .max = 1e4, .soft_max = 16, .unit = N_("cells")},
    {"fade", N_("Fade"),
     N_("The share of the ribbon’s width over which its edges fade, with a blended or cut-out "
        "material"),
     SC_VALUE_FLOAT, PATH(fade), .max = 1},
    {"max_edge", N_("Vertex spacing"), N_("Of the ribbon, and of the exported waypoints"),
     SC_VALUE_FLOAT, PATH(max_edge), "1", .min = 0.125, .max = 1e4, .soft_max = 8,
     .unit = N_("cells")},
    {"lift", N_("Lift"), N_("How far the ribbon is above the path, so that the ground cannot show"),
     SC_VALUE_FLOAT, PATH(lift), "0.04", .max = 1e4, .soft_max = 0.5, .unit = N_("cells")},
    {"mesh", N_("Piece"), N_("The mesh that the path lays"), SC_VALUE_REFERENCE, PATH(mesh),
     .target = SC_KIND_MESH},
    {"spacing", N_("Spacing"),
     N_("From one piece to the next; 0 lays them end to end, stretched to fit"), SC_VALUE_FLOAT,
     PATH(spacing), .max = 1e4, .soft_max = 16, .unit = N_("cells")},
    {"casts_shadow", N_("Casts shadow"), N_("Whether the pieces block light in the bake"),
     SC_VALUE_BOOL, PATH(casts_shadow), "true"},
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

bool sc_property_is_of_path(const ScProperty *property)
{
    return property->offset >= offsetof(ScGroup, path) &&
           property->offset < offsetof(ScGroup, path) + sizeof(ScPath);
}

void sc_group_copy_path(const ScGroup *from, ScGroup *to)
{
    const ScRecord *source = from != NULL ? SC_RECORD(from) : sc_record_defaults(SC_KIND_GROUP);
    for (const ScProperty *each = group_properties; each->key != NULL; each++) {
        if (sc_property_is_of_path(each))
            sc_property_copy(each, source, SC_RECORD(to));
    }
}

static bool finish(ScRecord *record, GError **error)
{
    ScPath *path = &((ScGroup *)record)->path;
    if (sc_bytes_size(path->points) > SC_MAX_PATH_POINTS * sizeof(vec3s))
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("points: a path cannot have over %d"),
                       SC_MAX_PATH_POINTS);
    if (sc_bytes_size(path->points) == 0)
        sc_bytes_take(&path->points, NULL);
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
