#include "model/records/object.h"

#include <glib/gi18n.h>

static const ScProperty properties[] = {
    SC_NAME_PROPERTY,
    {"class", N_("Class"), N_("One of the profile's object classes"), SC_VALUE_TEXT,
     offsetof(ScObject, class_name)},
    SC_POSITION_PROPERTIES,
    SC_SCALE_PROPERTY,
    {"mesh", N_("Mesh"), N_("The mesh that shows it"), SC_VALUE_REFERENCE, offsetof(ScObject, mesh),
     .target = SC_KIND_MESH},
    {"sprite", N_("Sprite"), N_("The texture that shows it when it has no mesh"),
     SC_VALUE_REFERENCE, offsetof(ScObject, sprite), .target = SC_KIND_TEXTURE},
    {"always_drawn", N_("Always drawn"), N_("Drawn whichever region the camera is in"),
     SC_VALUE_BOOL, offsetof(ScObject, always_drawn)},
    {"properties", N_("Properties"), N_("Keys and values for the game"), SC_VALUE_MAP,
     offsetof(ScObject, properties)},
    SC_EDITING_PROPERTIES(ScPlaced),
    SC_NODE_PROPERTIES,
    SC_IMPORT_PROPERTIES,
    {0},
};

const ScRecordType sc_object_type = {"objects",
                                     N_("Object"),
                                     sizeof(ScObject),
                                     properties,
                                     .sparse = true,
                                     .finish = sc_placed_finish,
                                     .transform = sc_placed_transform,
                                     .icon = "sconce-object-symbolic"};
