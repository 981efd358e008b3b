/* The cloak: Verlet cloth in the level's space, stepped at a fixed rate. */
#pragma once

#include "model/records/effects.h"
#include "model/records/mesh.h"

#define SC_CLOTH_COLUMNS 10 /* the first row is pinned */
#define SC_CLOTH_ROWS 9
#define SC_CLOTH_PARTICLES (SC_CLOTH_COLUMNS * SC_CLOTH_ROWS)
#define SC_CLOTH_CAPSULES 7

typedef struct {
    vec3s from, to;
    float radius;
} ScCapsule;

/* Where a body at rest wears a cloak, in character space. */
typedef struct {
    vec3s collar; /* the middle of the upper back */
    float span;   /* between the shoulders */
} ScCloakFit;

/* The body in one frame. */
typedef struct {
    mat4s back; /* carries the pins from character space at rest into the level */
    ScCapsule capsules[SC_CLOTH_CAPSULES];
    float floor; /* its height */
} ScClothWearer;

typedef struct {
    uint8_t from, to;
    bool bend; /* spans two rows */
    float length;
} ScClothLink;

typedef struct ScCloth ScCloth;

/* Already hanging at rest. */
ScCloth *sc_cloth_new(const ScCloak *cloak, ScCloakFit fit, const ScClothWearer *wearer);
void sc_cloth_free(ScCloth *cloth);

/* To a frame `elapsed` ms later. After a jump or a stall the cloth is carried along as it was. */
void sc_cloth_step(ScCloth *cloth, const ScClothWearer *wearer, double elapsed);
/* Takes the cloth to the wearer's new place as it is, however near that may be. */
void sc_cloth_carry(ScCloth *cloth, const ScClothWearer *wearer);

/* Particles run in rows from the top. */
vec3s sc_cloth_point(const ScCloth *cloth, guint particle);
const ScClothLink *sc_cloth_links(const ScCloth *cloth, guint *count);
/* How much longer than at rest: 0.05 for 5 %. */
float sc_cloth_strain(const ScCloth *cloth, const ScClothLink *link);
/* A finished mesh with an outer side and a lining. NULL beyond the coordinates that a level has. */
ScMesh *sc_cloth_mesh(const ScCloth *cloth, ScColor color);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCloth, sc_cloth_free)
