/* What an actor is built of: a rig, the parts that hang on it, and the blades among them. */
#pragma once

#include "model/effects/cloth.h"
#include "model/effects/roles.h"
#include "model/level/level.h"

#define SC_CHARACTER_HEIGHT 1.8F
#define SC_NO_PART (-1)
#define SC_BONES_PER_VERTEX 4

/* The shares add up to 1. */
typedef struct {
    int32_t bones[SC_BONES_PER_VERTEX];
    float shares[SC_BONES_PER_VERTEX];
} ScSkinWeights;

typedef struct {
    mat4s placement;    /* from the mesh to character space at rest */
    ScMesh *mesh;       /* finished; its name is the part's */
    ScLevel *materials; /* holds the mesh's materials and textures */
    int bone;           /* unused with weights */
    GBytes *weights;    /* ScSkinWeights for each vertex; NULL for a rigid part */
    bool glows;         /* takes no light */
    bool hidden;
    char *file; /* where it was attached from, as an sc_text(); or NULL */
} ScPart;

typedef enum {
    SC_MARKER_BASE,
    SC_MARKER_TIP,
    SC_MARKER_COUNT,
} ScBladeMarker;

typedef struct {
    int part;                       /* a rigid one, or SC_NO_PART */
    vec3s markers[SC_MARKER_COUNT]; /* in the space of the part's mesh */
} ScBlade;

typedef struct {
    ScRig *rig;
    ScBoneMap map;
    GArray *parts; /* ScPart */
    ScBlade blades[SC_SIDE_COUNT];
} ScCharacter;

/* What the cloak has to know of a body at rest. */
typedef struct {
    ScCloakFit fit;
    vec3s joints[SC_ROLE_COUNT];
    float girth; /* from the spine to the cloak */
} ScBodyMeasurements;

/* Takes over the rig, and guesses the bone map. Counted by reference. */
ScCharacter *sc_character_new(ScRig *rig);
ScCharacter *sc_character_ref(ScCharacter *character);
void sc_character_unref(ScCharacter *character);

/* Its bone map, parts and blades as they are now, with no rig; and the way back to them. */
ScCharacter *sc_character_snapshot(const ScCharacter *character);
void sc_character_restore(ScCharacter *character, const ScCharacter *snapshot);

static inline ScPart *sc_character_part(const ScCharacter *character, int part)
{
    return &g_array_index(character->parts, ScPart, part);
}

/* Takes references of its own to what `part` points at. Returns its index. */
int sc_character_add_part(ScCharacter *character, ScPart part);
/* Adds a rigid part with its origin on the bone, along the bone's axes. `size` is the cells in one
 * unit of the mesh. */
int sc_character_attach(ScCharacter *character, const ScMesh *mesh, const ScLevel *materials,
                        int bone, float size);
/* The same for the one mesh of a file, which is taken to be in the character's own units, as the
 * weapons of a kit are. */
int sc_character_attach_piece(ScCharacter *character, const ScLevel *piece, const char *file,
                              int bone);
/* The parts after it move up. */
void sc_character_remove_part(ScCharacter *character, int part);
/* The bone that is best for holding something in the right hand. */
int sc_character_grip(const ScCharacter *character);
/* Moves a rigid part to another bone, on which it sits as it did on the first. */
void sc_character_move_part(ScCharacter *character, int part, int bone);
/* Makes a rigid part (or SC_NO_PART) a hand's weapon, with markers on its long axis. It stops
 * being the other hand's. */
void sc_character_set_blade(ScCharacter *character, ScSide side, int part);
/* Makes a long part the weapon of the hand that it is in, if there is one. */
void sc_character_offer_blade(ScCharacter *character, int part);

/* For a model as it was loaded: stands it on the origin at SC_CHARACTER_HEIGHT, facing +Z. Leaves
 * one thing in each hand, hides a cape of its own, and guesses the blades. */
void sc_character_fit(ScCharacter *character);

/* Needs a bone map that passes sc_bone_map_check(). */
ScBodyMeasurements sc_character_measure(const ScCharacter *character);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCharacter, sc_character_unref)
