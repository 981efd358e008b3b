/* Draws a level from `sconce export --platform raylib`, and knows its regions, zones, light probes,
 * objects, triggers and collision. C99, for raylib 5.5 or later. In one source file:
 *
 *     #define SCONCE_IMPLEMENTATION
 *     #include "sconce.h"
 *
 * Lengths are in metres; +X is east, +Y up and +Z south. A facing is in degrees clockwise from
 * north. With SCONCE_NO_RAYLIB defined it draws nothing and needs only the C library, as for a
 * server. */
#ifndef SCONCE_H
#define SCONCE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef SCONCE_NO_RAYLIB
typedef struct {
    float x, y, z;
} Vector3;

typedef struct {
    unsigned char r, g, b, a;
} Color;
#else
#include "raylib.h"
#endif

#define SCONCE_NONE (-1) /* in place of an index or a region */

typedef enum {
    SCONCE_FOG_NONE,
    SCONCE_FOG_PIXEL,
    SCONCE_FOG_VERTEX,
    SCONCE_FOG_LANTERN
} SconceFogMode;
typedef enum {
    SCONCE_PROP,
    SCONCE_PLAYER_START,
    SCONCE_DOOR
} SconceObjectRole;
typedef enum {
    SCONCE_PLAIN,
    SCONCE_EXIT_FLOOR,
    SCONCE_NO_FLOOR,
    SCONCE_SEA,
    SCONCE_DEATH_PLANE
} SconceSurfaceRole;
typedef enum {
    SCONCE_OPAQUE,
    SCONCE_CUTOUT,
    SCONCE_BLEND
} SconceAlphaMode;

typedef struct {
    const char *name, *music;
    bool isVolume; /* a box that holds while the player is inside, and never fires */
    Vector3 min, max;
    int trigger[3], heightTest; /* in cells */
    bool movesPlayer;
    Vector3 arrival; /* of the start zone: the player start */
    float facing, stepForward;
    SconceFogMode fogMode;
    float fogMin[2], fogMax[2]; /* start and end, at the lowest detail and the highest */
    Color fogColor, ambient;    /* clear the picture to the first */
    int sky;
    Vector3 skyCentre; /* where the model has that sky */
    float skyRadius, skyTurn;
} SconceZone;

typedef struct {
    const char *kind; /* "object", "brush" for a trigger, "light" and so on */
    int id;
} SconceTarget;

typedef struct {
    const char *key, *value;
    int targetCount; /* of a link */
    SconceTarget *targets;
} SconceProperty;

typedef struct {
    int count;
    SconceProperty *list;
} SconceProperties;

typedef struct {
    int id;
    const char *name, *className;
    SconceObjectRole role;
    int region;
    Vector3 position, rotation, scale; /* degrees about Z, then X, then Y */
    int sprite;                        /* a material, if it has no mesh */
    Vector3 spriteLight;
    SconceProperties properties;
    /* For your game to change. */
    bool hidden;
    Vector3 offset;
} SconceObject;

typedef struct {
    int region, object, sky;
    int colorBytes;              /* 0 if only raylib's own shader needs it */
    const unsigned char *colors; /* 128 leaves the texture as it is, and 255 doubles it */
} SconceMesh;

typedef struct {
    Color color;
    SconceAlphaMode alphaMode;
    float cutoff;
    bool nearest, clamp[2];
    float scroll[2];
} SconceMaterial;

typedef struct {
    Vector3 normal;
    float distance;
} SconcePlane;

typedef struct {
    int planeCount;
    SconcePlane *planes;
} SconceHull;

typedef struct {
    int id;
    const char *name, *className;
    SconceProperties properties;
    int hullCount;
    SconceHull *hulls;
} SconceTrigger;

typedef struct {
    Vector3 position;
    Color cube[6];
    SconceHull bounds;
} SconceProbe;

typedef struct {
    const char *kind;
    SconceSurfaceRole role;
    bool solid; /* if not, it is felt but stops nothing */
    bool clip;  /* not drawn */
    int triangleCount;
    Vector3 *corners; /* three for each triangle */
} SconceSurface;

typedef struct {
    const SconceSurface *surface; /* NULL for a miss */
    float distance;
    Vector3 normal; /* against the ray */
} SconceHit;

typedef struct {
    float metresPerCell;
    int gridOrigin[2], gridWidth, gridHeight;
    const unsigned char *cells;
    uint32_t masks[32];
    int zoneCount, objectCount, triggerCount, meshCount, materialCount, probeCount, surfaceCount;
    SconceZone *zones; /* the first is the start zone */
    SconceObject *objects;
    SconceTrigger *triggers;
    SconceMesh *meshes;
    SconceMaterial *materials; /* the model's, without its first */
    float probeReach, probeFade;
    SconceProbe *probes;
    SconceSurface *surfaces;
    unsigned char *block; /* that the texts lie in */
    float detail;         /* of fog, for your game to change: from 0 to 1, which it starts at */
#ifndef SCONCE_NO_RAYLIB
    Model model; /* set up for that shader */
    Shader shader;
    Mesh quad;
#endif
} SconceLevel;

#ifdef __cplusplus
extern "C" {
#endif

/* Call it after InitWindow(). NULL if the file is missing, damaged or not exported for raylib. */
SconceLevel *SconceLoad(const char *path);
void SconceUnload(SconceLevel *level);

/* SCONCE_NONE off the grid. */
int SconceRegionAt(const SconceLevel *level, Vector3 point);
bool SconceIsRegionDrawn(const SconceLevel *level, Vector3 camera, int region);

/* The zone that fires for a player who moves onto an exit floor, or uses a door, there; or NULL. */
const SconceZone *SconceZoneFired(const SconceLevel *level, Vector3 point);
/* Moves and turns a player as that zone does. */
void SconceCarry(const SconceZone *zone, Vector3 *position, float *facing);
/* The smallest volume that holds the point, or else `outside`: the zone that fired last. */
const SconceZone *SconceZoneAt(const SconceLevel *level, Vector3 point, const SconceZone *outside);

/* The light on faces towards +X, -X, +Y, -Y, +Z and -Z, as factors. False if no probe is near. */
bool SconceLightAt(const SconceLevel *level, Vector3 point, Vector3 cube[6]);

/* NULL if there is none of that key. Defaults are filled in. */
const SconceProperty *SconceGetProperty(SconceProperties properties, const char *key);
bool SconceIsInTrigger(const SconceTrigger *trigger, Vector3 point);

/* The first surface that stops a player, or with `solid` false that does not. `direction` has
 * length 1. These two try every triangle. */
SconceHit SconceRaycast(const SconceLevel *level, Vector3 from, Vector3 direction, float reach,
                        bool solid);
/* Where a ball ends up when solid surfaces push it out. */
Vector3 SconcePushOut(const SconceLevel *level, Vector3 centre, float radius);

#ifndef SCONCE_NO_RAYLIB
/* Between BeginMode3D() and EndMode3D(): the zone's sky, and the camera's regions in its fog. */
void SconceDraw(const SconceLevel *level, Camera camera, const SconceZone *zone, float seconds);
/* After that: a model of yours in the same fog, lit by the probes or else the zone's ambient. */
void SconceDrawModel(const SconceLevel *level, const SconceZone *zone, Model model,
                     Vector3 position);
#endif

#ifdef __cplusplus
}
#endif

#endif

#if defined(SCONCE_IMPLEMENTATION) && !defined(SCONCE_IMPLEMENTED)
#define SCONCE_IMPLEMENTED

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCONCE_VERSION 1
/* In cells. A point on a floor that rounding has left a hair low is still in the cell above. */
#define SCONCE_FLOOR_SLACK 1e-3F

/* Vectors */

static Vector3 SconceVector(float x, float y, float z)
{
    const Vector3 vector = {x, y, z};
    return vector;
}

static Vector3 SconceStep(Vector3 from, Vector3 along, float times)
{
    return SconceVector(from.x + along.x * times, from.y + along.y * times,
                        from.z + along.z * times);
}

static float SconceDot(Vector3 a, Vector3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector3 SconceCross(Vector3 a, Vector3 b)
{
    return SconceVector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Reading. The file ends with a block of 32-bit words, that block's size, and "SCRL". */

typedef struct {
    const unsigned char *at;
    size_t left;
    bool damaged;
} SconceReader;

static const unsigned char *SconceTake(SconceReader *reader, size_t size)
{
    static const unsigned char zeros[4] = {0};
    const unsigned char *start = reader->at;
    const size_t padded = (size + 3) / 4 * 4;
    reader->damaged = reader->damaged || size > reader->left || padded > reader->left;
    if (reader->damaged)
        return zeros;
    reader->at += padded;
    reader->left -= padded;
    return start;
}

static uint32_t SconceWord(const unsigned char *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static int SconceReadInt(SconceReader *reader)
{
    return (int32_t)SconceWord(SconceTake(reader, 4));
}

/* From `least` up to but not including `end`. */
static int SconceReadIndex(SconceReader *reader, int least, int end)
{
    const int index = SconceReadInt(reader);
    reader->damaged = reader->damaged || index < least || index >= end;
    return reader->damaged ? 0 : index;
}

static float SconceReadFloat(SconceReader *reader)
{
    const uint32_t word = SconceWord(SconceTake(reader, 4));
    float value = 0;
    memcpy(&value, &word, sizeof value);
    reader->damaged = reader->damaged || !isfinite(value);
    return value;
}

static Vector3 SconceReadVector(SconceReader *reader)
{
    const float x = SconceReadFloat(reader);
    const float y = SconceReadFloat(reader);
    return SconceVector(x, y, SconceReadFloat(reader));
}

static Color SconceReadColor(SconceReader *reader)
{
    const unsigned char *bytes = SconceTake(reader, 4);
    const Color color = {bytes[0], bytes[1], bytes[2], bytes[3]};
    return color;
}

static const char *SconceReadText(SconceReader *reader)
{
    const int size = SconceReadIndex(reader, 1, INT32_MAX);
    const char *text = (const char *)SconceTake(reader, (size_t)size);
    reader->damaged = reader->damaged || text[size - 1] != '\0';
    return reader->damaged ? "" : text;
}

/* Reads a count, and returns room for so many entries. Each takes at least 8 bytes of the file. */
static void *SconceReadList(SconceReader *reader, int *count, size_t size)
{
    *count = SconceReadIndex(reader, 0, (int)(reader->left / 8) + 1);
    void *list = calloc((size_t)*count + 1, size);
    if (list == NULL) {
        reader->damaged = true;
        *count = 0;
    }
    return list;
}

static void SconceReadRegions(SconceReader *reader, SconceLevel *level)
{
    level->gridOrigin[0] = SconceReadInt(reader);
    level->gridOrigin[1] = SconceReadInt(reader);
    level->gridWidth = SconceReadIndex(reader, 1, UINT16_MAX);
    level->gridHeight = SconceReadIndex(reader, 1, UINT16_MAX);
    level->cells = SconceTake(reader, (size_t)level->gridWidth * (size_t)level->gridHeight);
    for (int region = 0; region < 32; region++)
        level->masks[region] = (uint32_t)SconceReadInt(reader);
}

static void SconceReadZone(SconceReader *reader, SconceZone *zone)
{
    zone->name = SconceReadText(reader);
    zone->music = SconceReadText(reader);
    zone->isVolume = SconceReadInt(reader);
    zone->min = SconceReadVector(reader);
    zone->max = SconceReadVector(reader);
    for (int axis = 0; axis < 3; axis++)
        zone->trigger[axis] = SconceReadInt(reader);
    zone->heightTest = SconceReadIndex(reader, -1, 2);
    zone->movesPlayer = SconceReadInt(reader);
    zone->arrival = SconceReadVector(reader);
    zone->facing = SconceReadFloat(reader);
    zone->stepForward = SconceReadFloat(reader);
    zone->fogMode = (SconceFogMode)SconceReadInt(reader);
    for (int i = 0; i < 4; i++)
        (i < 2 ? zone->fogMin : zone->fogMax)[i % 2] = SconceReadFloat(reader);
    zone->fogColor = SconceReadColor(reader);
    zone->ambient = SconceReadColor(reader);
    zone->sky = SconceReadInt(reader);
    zone->skyCentre = SconceReadVector(reader);
    zone->skyRadius = SconceReadFloat(reader);
    zone->skyTurn = SconceReadFloat(reader);
}

static void SconceReadProperties(SconceReader *reader, SconceProperties *properties)
{
    properties->list =
        (SconceProperty *)SconceReadList(reader, &properties->count, sizeof(SconceProperty));
    for (int i = 0; i < properties->count; i++) {
        SconceProperty *property = &properties->list[i];
        property->key = SconceReadText(reader);
        property->value = SconceReadText(reader);
        property->targets =
            (SconceTarget *)SconceReadList(reader, &property->targetCount, sizeof(SconceTarget));
        for (int each = 0; each < property->targetCount; each++) {
            property->targets[each].kind = SconceReadText(reader);
            property->targets[each].id = SconceReadInt(reader);
        }
    }
}

static void SconceFreeProperties(SconceProperties properties)
{
    for (int i = 0; i < properties.count; i++)
        free(properties.list[i].targets);
    free(properties.list);
}

static void SconceReadObject(SconceReader *reader, SconceObject *object)
{
    object->id = SconceReadInt(reader);
    object->name = SconceReadText(reader);
    object->className = SconceReadText(reader);
    object->role = (SconceObjectRole)SconceReadInt(reader);
    object->region = SconceReadIndex(reader, SCONCE_NONE, 32);
    object->position = SconceReadVector(reader);
    object->rotation = SconceReadVector(reader);
    object->scale = SconceReadVector(reader);
    object->sprite = SconceReadIndex(reader, SCONCE_NONE, INT32_MAX);
    object->spriteLight = SconceReadVector(reader);
    SconceReadProperties(reader, &object->properties);
}

static void SconceReadHull(SconceReader *reader, SconceHull *hull)
{
    hull->planes = (SconcePlane *)SconceReadList(reader, &hull->planeCount, sizeof(SconcePlane));
    for (int i = 0; i < hull->planeCount; i++) {
        hull->planes[i].normal = SconceReadVector(reader);
        hull->planes[i].distance = SconceReadFloat(reader);
    }
}

static void SconceReadTrigger(SconceReader *reader, SconceTrigger *trigger)
{
    trigger->id = SconceReadInt(reader);
    trigger->name = SconceReadText(reader);
    trigger->className = SconceReadText(reader);
    SconceReadProperties(reader, &trigger->properties);
    trigger->hulls = (SconceHull *)SconceReadList(reader, &trigger->hullCount, sizeof(SconceHull));
    for (int i = 0; i < trigger->hullCount; i++)
        SconceReadHull(reader, &trigger->hulls[i]);
}

static void SconceReadMaterial(SconceReader *reader, SconceMaterial *material)
{
    material->color = SconceReadColor(reader);
    material->alphaMode = (SconceAlphaMode)SconceReadInt(reader);
    material->cutoff = SconceReadFloat(reader);
    material->nearest = SconceReadInt(reader);
    for (int axis = 0; axis < 2; axis++)
        material->clamp[axis] = SconceReadInt(reader);
    for (int axis = 0; axis < 2; axis++)
        material->scroll[axis] = SconceReadFloat(reader);
}

static void SconceReadProbe(SconceReader *reader, SconceProbe *probe)
{
    probe->position = SconceReadVector(reader);
    for (int side = 0; side < 6; side++)
        probe->cube[side] = SconceReadColor(reader);
    SconceReadHull(reader, &probe->bounds);
}

static void SconceReadSurface(SconceReader *reader, SconceSurface *surface)
{
    surface->kind = SconceReadText(reader);
    surface->role = (SconceSurfaceRole)SconceReadInt(reader);
    surface->solid = SconceReadInt(reader) && surface->role != SCONCE_NO_FLOOR;
    surface->clip = SconceReadInt(reader);
    surface->corners =
        (Vector3 *)SconceReadList(reader, &surface->triangleCount, 3 * sizeof(Vector3));
    for (int i = 0; i < 3 * surface->triangleCount; i++)
        surface->corners[i] = SconceReadVector(reader);
}

static bool SconceReadLevel(SconceReader *reader, SconceLevel *level)
{
    if (SconceReadInt(reader) != SCONCE_VERSION)
        return false;
    level->metresPerCell = SconceReadFloat(reader);
    SconceReadRegions(reader, level);
    level->zones = (SconceZone *)SconceReadList(reader, &level->zoneCount, sizeof(SconceZone));
    for (int i = 0; i < level->zoneCount; i++)
        SconceReadZone(reader, &level->zones[i]);
    level->objects =
        (SconceObject *)SconceReadList(reader, &level->objectCount, sizeof(SconceObject));
    for (int i = 0; i < level->objectCount; i++)
        SconceReadObject(reader, &level->objects[i]);
    level->meshes = (SconceMesh *)SconceReadList(reader, &level->meshCount, sizeof(SconceMesh));
    for (int i = 0; i < level->meshCount; i++) {
        level->meshes[i].region = SconceReadIndex(reader, SCONCE_NONE, 32);
        level->meshes[i].object = SconceReadIndex(reader, SCONCE_NONE, level->objectCount);
        level->meshes[i].sky = SconceReadInt(reader);
        level->meshes[i].colorBytes = SconceReadIndex(reader, 0, INT32_MAX);
        level->meshes[i].colors = SconceTake(reader, (size_t)level->meshes[i].colorBytes);
    }
    level->materials =
        (SconceMaterial *)SconceReadList(reader, &level->materialCount, sizeof(SconceMaterial));
    for (int i = 0; i < level->materialCount; i++)
        SconceReadMaterial(reader, &level->materials[i]);
    for (int i = 0; i < level->objectCount; i++)
        reader->damaged = reader->damaged || level->objects[i].sprite >= level->materialCount;
    level->triggers =
        (SconceTrigger *)SconceReadList(reader, &level->triggerCount, sizeof(SconceTrigger));
    for (int i = 0; i < level->triggerCount; i++)
        SconceReadTrigger(reader, &level->triggers[i]);
    level->probeReach = SconceReadFloat(reader);
    level->probeFade = SconceReadFloat(reader);
    level->probes = (SconceProbe *)SconceReadList(reader, &level->probeCount, sizeof(SconceProbe));
    for (int i = 0; i < level->probeCount; i++)
        SconceReadProbe(reader, &level->probes[i]);
    level->surfaces =
        (SconceSurface *)SconceReadList(reader, &level->surfaceCount, sizeof(SconceSurface));
    for (int i = 0; i < level->surfaceCount; i++)
        SconceReadSurface(reader, &level->surfaces[i]);
    return !reader->damaged && level->zoneCount > 0 && level->metresPerCell > 0;
}

static unsigned char *SconceReadBlock(FILE *file, size_t *size)
{
    unsigned char end[8];
    if (fseek(file, -8, SEEK_END) != 0 || fread(end, sizeof end, 1, file) != 1 ||
        memcmp(end + 4, "SCRL", 4) != 0 || SconceWord(end) > INT32_MAX - 8)
        return NULL;
    *size = SconceWord(end);
    if (fseek(file, -8 - (long)*size, SEEK_END) != 0)
        return NULL;
    unsigned char *block = (unsigned char *)malloc(*size);
    if (block != NULL && fread(block, *size, 1, file) == 1)
        return block;
    free(block);
    return NULL;
}

/* Regions and zones */

static float SconceCell(const SconceLevel *level, float metres, float slack)
{
    return floorf(metres / level->metresPerCell + slack);
}

int SconceRegionAt(const SconceLevel *level, Vector3 point)
{
    const float column = SconceCell(level, point.x, 0) - (float)level->gridOrigin[0];
    const float row = SconceCell(level, point.z, 0) - (float)level->gridOrigin[1];
    if (!(column >= 0 && column < (float)level->gridWidth && row >= 0 &&
          row < (float)level->gridHeight))
        return SCONCE_NONE;
    return level->cells[(size_t)row * (size_t)level->gridWidth + (size_t)column] % 32;
}

bool SconceIsRegionDrawn(const SconceLevel *level, Vector3 camera, int region)
{
    const int own = SconceRegionAt(level, camera);
    return own == SCONCE_NONE || region == SCONCE_NONE || (level->masks[own] >> region & 1);
}

const SconceZone *SconceZoneFired(const SconceLevel *level, Vector3 point)
{
    const SconceZone *lowest = NULL;
    for (int i = 1; i < level->zoneCount; i++) {
        const SconceZone *zone = &level->zones[i];
        const bool inReach =
            !zone->isVolume && (float)zone->trigger[0] == SconceCell(level, point.x, 0) &&
            (float)zone->trigger[2] == SconceCell(level, point.z, 0) &&
            (float)zone->trigger[1] >=
                SconceCell(level, point.y, SCONCE_FLOOR_SLACK) + (float)zone->heightTest;
        if (inReach && (lowest == NULL || zone->trigger[1] < lowest->trigger[1]))
            lowest = zone;
    }
    return lowest;
}

void SconceCarry(const SconceZone *zone, Vector3 *position, float *facing)
{
    if (zone->movesPlayer) {
        *position = zone->arrival;
        *facing = zone->facing;
    }
    const float angle = zone->facing * 3.14159265F / 180;
    *position =
        SconceStep(*position, SconceVector(sinf(angle), 0, -cosf(angle)), zone->stepForward);
}

const SconceZone *SconceZoneAt(const SconceLevel *level, Vector3 point, const SconceZone *outside)
{
    const SconceZone *smallest = outside;
    float least = INFINITY;
    point.y += SCONCE_FLOOR_SLACK * level->metresPerCell;
    for (int i = 0; i < level->zoneCount; i++) {
        const SconceZone *zone = &level->zones[i];
        const Vector3 size = SconceStep(zone->max, zone->min, -1);
        const bool inside = point.x >= zone->min.x && point.x <= zone->max.x &&
                            point.y >= zone->min.y && point.y <= zone->max.y &&
                            point.z >= zone->min.z && point.z <= zone->max.z;
        if (zone->isVolume && inside && size.x * size.y * size.z < least) {
            least = size.x * size.y * size.z;
            smallest = zone;
        }
    }
    return smallest;
}

/* Light probes */

static void SconceAddProbe(const SconceProbe *probe, float weight, Vector3 sum[6])
{
    for (int side = 0; side < 6; side++) {
        const Color color = probe->cube[side];
        sum[side] = SconceStep(sum[side], SconceVector(color.r, color.g, color.b), weight);
    }
}

bool SconceLightAt(const SconceLevel *level, Vector3 point, Vector3 cube[6])
{
    const float reach = level->probeReach;
    const SconceProbe *nearest = NULL;
    float leastOutside = INFINITY;
    float total = 0;
    Vector3 sum[6] = {{0, 0, 0}};
    for (int i = 0; i < level->probeCount; i++) {
        const SconceProbe *probe = &level->probes[i];
        const Vector3 offset = SconceStep(point, probe->position, -1);
        if (offset.x * offset.x + offset.z * offset.z >= 4 * reach * reach)
            continue;
        float inside = INFINITY;
        for (int each = 0; each < probe->bounds.planeCount; each++)
            inside = fminf(inside, SconceDot(probe->bounds.planes[each].normal, offset) +
                                       probe->bounds.planes[each].distance);
        const float distance = sqrtf(SconceDot(offset, offset));
        const float nearness = fmaxf(1 - distance / reach, 0);
        const float weight = nearness * nearness * fminf(fmaxf(inside / level->probeFade, 0), 1);
        SconceAddProbe(probe, weight, sum);
        total += weight;
        if (fmaxf(distance - reach, -inside) < leastOutside) {
            leastOutside = fmaxf(distance - reach, -inside);
            nearest = probe;
        }
    }
    if (nearest == NULL)
        return false;
    if (total == 0)
        SconceAddProbe(nearest, total = 1, sum);
    for (int side = 0; side < 6; side++) /* a byte c means 2c/255 */
        cube[side] = SconceStep(SconceVector(0, 0, 0), sum[side], 2 / (255 * total));
    return true;
}

/* Objects and triggers */

const SconceProperty *SconceGetProperty(SconceProperties properties, const char *key)
{
    for (int i = 0; i < properties.count; i++) {
        if (strcmp(properties.list[i].key, key) == 0)
            return &properties.list[i];
    }
    return NULL;
}

bool SconceIsInTrigger(const SconceTrigger *trigger, Vector3 point)
{
    for (int i = 0; i < trigger->hullCount; i++) {
        const SconceHull *hull = &trigger->hulls[i];
        bool inside = true;
        for (int each = 0; inside && each < hull->planeCount; each++)
            inside = SconceDot(hull->planes[each].normal, point) <= hull->planes[each].distance;
        if (inside)
            return true;
    }
    return false;
}

/* Collision */

static Vector3 SconceNormal(const Vector3 *corners)
{
    const Vector3 cross =
        SconceCross(SconceStep(corners[1], corners[0], -1), SconceStep(corners[2], corners[0], -1));
    return SconceStep(SconceVector(0, 0, 0), cross, 1 / sqrtf(SconceDot(cross, cross)));
}

/* For a point in the triangle's plane. The slack keeps a ray from slipping between neighbours. */
static bool SconceIsOnTriangle(const Vector3 *corners, Vector3 normal, Vector3 point)
{
    for (int i = 0; i < 3; i++) {
        const Vector3 edge = SconceStep(corners[(i + 1) % 3], corners[i], -1);
        const float inside =
            SconceDot(SconceCross(normal, edge), SconceStep(point, corners[i], -1));
        if (!(inside >= 0 || inside * inside < 1e-8F * SconceDot(edge, edge)))
            return false;
    }
    return true;
}

/* Whether the triangle lies clear of the box around two points, widened by `margin`. */
static bool SconceIsApart(const Vector3 *c, Vector3 a, Vector3 b, float margin)
{
#define SCONCE_APART(axis)                                                                         \
    (low = (a.axis < b.axis ? a.axis : b.axis) - margin,                                           \
     high = (a.axis < b.axis ? b.axis : a.axis) + margin,                                          \
     (c[0].axis < low && c[1].axis < low && c[2].axis < low) ||                                    \
         (c[0].axis > high && c[1].axis > high && c[2].axis > high))
    float low = 0;
    float high = 0;
    return SCONCE_APART(x) || SCONCE_APART(z) || SCONCE_APART(y);
#undef SCONCE_APART
}

SconceHit SconceRaycast(const SconceLevel *level, Vector3 from, Vector3 direction, float reach,
                        bool solid)
{
    const Vector3 end = SconceStep(from, direction, reach);
    SconceHit hit = {NULL, reach, {0, 0, 0}};
    for (int each = 0; each < level->surfaceCount; each++) {
        const SconceSurface *surface = &level->surfaces[each];
        for (int i = 0; surface->solid == solid && i < surface->triangleCount; i++) {
            const Vector3 *corners = &surface->corners[3 * i];
            if (SconceIsApart(corners, from, end, 1e-4F))
                continue;
            const Vector3 normal = SconceNormal(corners);
            const float along = SconceDot(normal, direction);
            const float distance = SconceDot(normal, SconceStep(corners[0], from, -1)) / along;
            if (distance >= 0 && distance <= hit.distance &&
                SconceIsOnTriangle(corners, normal, SconceStep(from, direction, distance))) {
                hit.surface = surface;
                hit.distance = distance;
                hit.normal = SconceStep(SconceVector(0, 0, 0), normal, along > 0 ? -1.0F : 1.0F);
            }
        }
    }
    return hit;
}

/* From the triangle's nearest point to `point`. */
static Vector3 SconceAwayFrom(const Vector3 *corners, Vector3 point)
{
    const Vector3 normal = SconceNormal(corners);
    const float height = SconceDot(normal, SconceStep(point, corners[0], -1));
    if (SconceIsOnTriangle(corners, normal, SconceStep(point, normal, -height)))
        return SconceStep(SconceVector(0, 0, 0), normal, height);
    Vector3 least = SconceStep(point, corners[0], -1);
    for (int i = 0; i < 3; i++) {
        const Vector3 edge = SconceStep(corners[(i + 1) % 3], corners[i], -1);
        const Vector3 offset = SconceStep(point, corners[i], -1);
        const float share = fminf(fmaxf(SconceDot(offset, edge) / SconceDot(edge, edge), 0), 1);
        const Vector3 away = SconceStep(offset, edge, -share);
        if (SconceDot(away, away) < SconceDot(least, least))
            least = away;
    }
    return least;
}

Vector3 SconcePushOut(const SconceLevel *level, Vector3 centre, float radius)
{
    for (int each = 0; each < level->surfaceCount; each++) {
        const SconceSurface *surface = &level->surfaces[each];
        for (int i = 0; surface->solid && i < surface->triangleCount; i++) {
            if (SconceIsApart(&surface->corners[3 * i], centre, centre, radius))
                continue;
            const Vector3 away = SconceAwayFrom(&surface->corners[3 * i], centre);
            const float distance = sqrtf(SconceDot(away, away));
            if (distance > 0 && distance < radius)
                centre = SconceStep(centre, away, radius / distance - 1);
        }
    }
    return centre;
}

/* Drawing */

#ifndef SCONCE_NO_RAYLIB
#include "raymath.h"
#include "rlgl.h"

#define SCONCE_NEARLY_OPAQUE 0.998F
#define SCONCE_SKY_SHARE 0.9F /* of the distance to the far plane */

/* clang-format off */
static const char sconceVertexShader[] =
    "IN vec3 vertexPosition; IN vec2 vertexTexCoord; IN vec3 vertexNormal; IN vec4 vertexColor;\n"
    "uniform mat4 mvp; uniform mat4 matModel; uniform mat4 matNormal; uniform vec4 colDiffuse;\n"
    "uniform vec3 eye; uniform vec4 fog; uniform vec2 scrolled; uniform vec3 cube[6];\n"
    "OUT vec2 uv; OUT vec4 light; OUT vec4 fromEye; OUT vec4 ramp;\n"
    "void main() {\n"
    "    vec3 n = (matNormal * vec4(vertexNormal, 0.0)).xyz;\n"
    "    vec3 share = n * n + 1e-20;\n"
    "    share /= share.x + share.y + share.z;\n"
    "    vec3 lit = share.x * (n.x > 0.0 ? cube[0] : cube[1]) +\n"
    "               share.y * (n.y > 0.0 ? cube[2] : cube[3]) +\n"
    "               share.z * (n.z > 0.0 ? cube[4] : cube[5]);\n"
    "    light = vertexColor * colDiffuse * vec4(lit, 1.0);\n"
    "    uv = vertexTexCoord - scrolled;\n"
    "    ramp = fog;\n"
    "    fromEye.xyz = (matModel * vec4(vertexPosition, 1.0)).xyz - eye;\n"
    "    fromEye.w = fog.z * clamp((length(fromEye.xyz) - fog.x) / (fog.y - fog.x), 0.0, 1.0);\n"
    "    gl_Position = mvp * vec4(vertexPosition, 1.0);\n"
    "}\n";

/* The ramp is the fog's start and end, and its amount for each vertex and for each pixel. */
static const char sconceFragmentShader[] =
    "IN vec2 uv; IN vec4 light; IN vec4 fromEye; IN vec4 ramp;\n"
    "uniform sampler2D texture0; uniform vec3 fogColor; uniform vec2 alphaKept;\n"
    "void main() {\n"
    "    vec4 color = SAMPLE(texture0, uv) * light;\n"
    "    float along = (length(fromEye.xyz) - ramp.x) / (ramp.y - ramp.x);\n"
    "    if (color.a < alphaKept.x || color.a >= alphaKept.y || along * (ramp.z + ramp.w) > 1.0)\n"
    "        discard;\n"
    "    float fogged = fromEye.w + ramp.w * clamp(along, 0.0, 1.0);\n"
    "    RESULT = vec4(mix(min(color.rgb, 1.0), fogColor, fogged), alphaKept.y < 1.0 ? color.a : 1.0);\n"
    "}\n";
/* clang-format on */

static Shader SconceLoadShader(void)
{
    const int gl = rlGetVersion();
    const bool old = gl == RL_OPENGL_21 || gl == RL_OPENGL_ES_20;
    const char *version = gl == RL_OPENGL_21      ? "#version 120\n"
                          : gl == RL_OPENGL_ES_20 ? "#version 100\nprecision highp float;\n"
                          : gl == RL_OPENGL_ES_30 ? "#version 300 es\nprecision highp float;\n"
                                                  : "#version 330\n";
    char vertex[sizeof sconceVertexShader + 200];
    char fragment[sizeof sconceFragmentShader + 200];
    snprintf(vertex, sizeof vertex, "%s%s%s", version,
             old ? "#define IN attribute\n#define OUT varying\n"
                 : "#define IN in\n#define OUT out\n",
             sconceVertexShader);
    snprintf(fragment, sizeof fragment, "%s%s%s", version,
             old ? "#define IN varying\n#define SAMPLE texture2D\n#define RESULT gl_FragColor\n"
                 : "#define IN in\n#define SAMPLE texture\nout vec4 RESULT;\n",
             sconceFragmentShader);
    return LoadShaderFromMemory(vertex, fragment);
}

/* The model's textures are brightened for raylib's own shader. The originals are in a spare slot.
 */
static void SconceSetUpMaterial(MaterialMap *maps, const SconceMaterial *material)
{
    Texture2D *texture = &maps[MATERIAL_MAP_DIFFUSE].texture;
    maps[MATERIAL_MAP_DIFFUSE].color = material->color;
    if (maps[MATERIAL_MAP_OCCLUSION].texture.id != 0) {
        if (texture->id != rlGetTextureIdDefault())
            UnloadTexture(*texture);
        *texture = maps[MATERIAL_MAP_OCCLUSION].texture;
        maps[MATERIAL_MAP_OCCLUSION].texture.id = 0;
    }
    if (texture->id == rlGetTextureIdDefault())
        return;
    const int closeBy = material->nearest ? RL_TEXTURE_FILTER_NEAREST : RL_TEXTURE_FILTER_LINEAR;
    const int mipmapped =
        material->nearest ? RL_TEXTURE_FILTER_MIP_NEAREST : RL_TEXTURE_FILTER_LINEAR_MIP_NEAREST;
    /* Mipmaps would thin distant leaves. */
    if (material->alphaMode != SCONCE_CUTOUT)
        GenTextureMipmaps(texture);
    rlTextureParameters(texture->id, RL_TEXTURE_MAG_FILTER, closeBy);
    rlTextureParameters(texture->id, RL_TEXTURE_MIN_FILTER,
                        texture->mipmaps > 1 ? mipmapped : closeBy);
    for (int axis = 0; axis < 2; axis++) {
        if (material->clamp[axis])
            rlTextureParameters(texture->id, axis == 0 ? RL_TEXTURE_WRAP_S : RL_TEXTURE_WRAP_T,
                                RL_TEXTURE_WRAP_CLAMP);
    }
}

static bool SconceLoadModel(SconceLevel *level, const char *path)
{
    level->model = LoadModel(path);
    level->shader = SconceLoadShader();
    level->quad = GenMeshPlane(1, 1, 1, 1);
    if (level->model.meshCount != level->meshCount ||
        level->model.materialCount != level->materialCount + 1)
        return false;
    for (int i = 0; i < level->materialCount; i++)
        SconceSetUpMaterial(level->model.materials[i + 1].maps, &level->materials[i]);
    for (int i = 0; i < level->meshCount; i++) {
        const Mesh mesh = level->model.meshes[i];
        if (level->meshes[i].colorBytes == 0)
            continue;
        if (mesh.colors == NULL || level->meshes[i].colorBytes != 4 * mesh.vertexCount)
            return false;
        UpdateMeshBuffer(mesh, RL_DEFAULT_SHADER_ATTRIB_LOCATION_COLOR, level->meshes[i].colors,
                         level->meshes[i].colorBytes, 0);
    }
    return true;
}

static void SconceUnloadModel(SconceLevel *level)
{
    if (level->model.materials == NULL)
        return;
    /* UnloadModel() leaves textures to their owner. */
    for (int i = 0; i < level->model.materialCount; i++) {
        const Texture2D texture = level->model.materials[i].maps[MATERIAL_MAP_DIFFUSE].texture;
        if (texture.id != rlGetTextureIdDefault())
            UnloadTexture(texture);
    }
    UnloadModel(level->model);
    UnloadShader(level->shader);
    UnloadMesh(level->quad);
}

static void SconceSet(const SconceLevel *level, const char *name, int type, float x, float y,
                      float z, float w)
{
    const float values[] = {x, y, z, w};
    SetShaderValue(level->shader, GetShaderLocation(level->shader, name), values, type);
}

static void SconceSetCube(const SconceLevel *level, const Vector3 cube[6])
{
    SetShaderValueV(level->shader, GetShaderLocation(level->shader, "cube"), cube,
                    SHADER_UNIFORM_VEC3, 6);
}

static void SconceSetLight(const SconceLevel *level, Vector3 light)
{
    const Vector3 cube[6] = {light, light, light, light, light, light};
    SconceSetCube(level, cube);
}

static void SconceSetFog(const SconceLevel *level, const SconceZone *zone, SconceFogMode mode)
{
    const float start = Lerp(zone->fogMin[0], zone->fogMax[0], level->detail);
    const float end = Lerp(zone->fogMin[1], zone->fogMax[1], level->detail);
    SconceSet(level, "fog", SHADER_UNIFORM_VEC4, fminf(start, end - 0.01F), end,
              mode == SCONCE_FOG_VERTEX, mode == SCONCE_FOG_PIXEL || mode == SCONCE_FOG_LANTERN);
    SconceSet(level, "fogColor", SHADER_UNIFORM_VEC3, zone->fogColor.r / 255.0F,
              zone->fogColor.g / 255.0F, zone->fogColor.b / 255.0F, 0);
}

/* A blended material's solid parts are drawn first, with the opaque ones. */
static void SconceDrawMesh(const SconceLevel *level, Mesh mesh, int index, Matrix transform,
                           bool solid, float seconds)
{
    const SconceMaterial *material = &level->materials[index];
    if (!solid && material->alphaMode != SCONCE_BLEND)
        return;
    const float least =
        material->alphaMode == SCONCE_BLEND ? SCONCE_NEARLY_OPAQUE : material->cutoff;
    SconceSet(level, "alphaKept", SHADER_UNIFORM_VEC2, solid ? least : 0, solid ? 2 : least, 0, 0);
    SconceSet(level, "scrolled", SHADER_UNIFORM_VEC2, fmodf(material->scroll[0] * seconds, 1),
              fmodf(material->scroll[1] * seconds, 1), 0, 0);
    Material shaded = level->model.materials[index + 1];
    shaded.shader = level->shader;
    DrawMesh(mesh, shaded, transform);
}

static void SconceDrawMeshes(const SconceLevel *level, Vector3 eye, int sky, Matrix transform,
                             bool solid, float seconds)
{
    if (!solid)
        rlDisableDepthMask();
    for (int i = 0; i < level->meshCount; i++) {
        const SconceMesh *mesh = &level->meshes[i];
        const SconceObject *object = mesh->object >= 0 ? &level->objects[mesh->object] : NULL;
        if (mesh->sky != sky || mesh->colorBytes == 0 || level->model.meshMaterial[i] == 0 ||
            !SconceIsRegionDrawn(level, eye, mesh->region) || (object != NULL && object->hidden))
            continue;
        SconceDrawMesh(level, level->model.meshes[i], level->model.meshMaterial[i] - 1,
                       object != NULL
                           ? MatrixTranslate(object->offset.x, object->offset.y, object->offset.z)
                           : transform,
                       solid, seconds);
    }
    rlEnableDepthMask();
}

static void SconceDrawSky(const SconceLevel *level, Vector3 eye, const SconceZone *zone,
                          float seconds)
{
    const Vector3 centre = zone->skyCentre;
    const float scale = SCONCE_SKY_SHARE * (float)rlGetCullDistanceFar() / zone->skyRadius;
    Matrix matrix = MatrixTranslate(-centre.x, -centre.y, -centre.z);
    matrix = MatrixMultiply(matrix, MatrixRotateY(-zone->skyTurn * DEG2RAD));
    matrix = MatrixMultiply(matrix, MatrixScale(scale, scale, scale));
    matrix = MatrixMultiply(matrix, MatrixTranslate(eye.x, eye.y, eye.z));
    SconceSetFog(level, zone, SCONCE_FOG_NONE);
    SconceDrawMeshes(level, eye, zone->sky, matrix, true, seconds);
    SconceDrawMeshes(level, eye, zone->sky, matrix, false, seconds);
}

static void SconceDrawSprite(const SconceLevel *level, const SconceObject *object, Matrix view)
{
    const Texture2D image =
        level->model.materials[object->sprite + 1].maps[MATERIAL_MAP_DIFFUSE].texture;
    const float height = object->scale.y * level->metresPerCell;
    const float width =
        object->scale.x * level->metresPerCell * (float)image.width / (float)image.height;
    const Vector3 right = Vector3Scale(SconceVector(view.m0, view.m4, view.m8), width);
    const Vector3 down = Vector3Scale(SconceVector(view.m1, view.m5, view.m9), -height);
    const Vector3 middle = SconceStep(Vector3Add(object->position, object->offset), down, -0.5F);
    /* The quad lies along X and Z. */
    const Matrix matrix = {right.x, view.m2,  down.x, middle.x, right.y, view.m6, down.y, middle.y,
                           right.z, view.m10, down.z, middle.z, 0,       0,       0,      1};
    SconceSetLight(level, object->spriteLight);
    SconceDrawMesh(level, level->quad, object->sprite, matrix, true, 0);
}

void SconceDraw(const SconceLevel *level, Camera camera, const SconceZone *zone, float seconds)
{
    const Vector3 eye = camera.position;
    rlDrawRenderBatchActive();
    SconceSet(level, "eye", SHADER_UNIFORM_VEC3, eye.x, eye.y, eye.z, 0);
    SconceSetLight(level, SconceVector(2, 2, 2));
    if (zone->sky != SCONCE_NONE && zone->fogMode != SCONCE_FOG_LANTERN)
        SconceDrawSky(level, eye, zone, seconds);
    SconceSetFog(level, zone, zone->fogMode);
    SconceDrawMeshes(level, eye, SCONCE_NONE, MatrixIdentity(), true, seconds);
    rlDisableBackfaceCulling(); /* a negative scale mirrors a sprite */
    for (int i = 0; i < level->objectCount; i++) {
        const SconceObject *object = &level->objects[i];
        if (object->sprite != SCONCE_NONE && !object->hidden &&
            SconceIsRegionDrawn(level, eye, object->region))
            SconceDrawSprite(level, object, GetCameraMatrix(camera));
    }
    rlEnableBackfaceCulling();
    SconceSetLight(level, SconceVector(2, 2, 2));
    SconceDrawMeshes(level, eye, SCONCE_NONE, MatrixIdentity(), false, seconds);
}

void SconceDrawModel(const SconceLevel *level, const SconceZone *zone, Model model,
                     Vector3 position)
{
    Vector3 cube[6];
    if (SconceLightAt(level, position, cube))
        SconceSetCube(level, cube);
    else
        SconceSetLight(level,
                       Vector3Scale(SconceVector(zone->ambient.r, zone->ambient.g, zone->ambient.b),
                                    1 / 255.0F));
    SconceSet(level, "alphaKept", SHADER_UNIFORM_VEC2, 0.5F, 2, 0, 0);
    SconceSet(level, "scrolled", SHADER_UNIFORM_VEC2, 0, 0, 0, 0);
    const Matrix matrix =
        MatrixMultiply(model.transform, MatrixTranslate(position.x, position.y, position.z));
    for (int i = 0; i < model.meshCount; i++) {
        Material shaded = model.materials[model.meshMaterial[i]];
        shaded.shader = level->shader;
        DrawMesh(model.meshes[i], shaded, matrix);
    }
}
#endif

SconceLevel *SconceLoad(const char *path)
{
    SconceLevel *level = (SconceLevel *)calloc(1, sizeof *level);
    FILE *file = level != NULL ? fopen(path, "rb") : NULL;
    SconceReader reader = {NULL, 0, false};
    if (file != NULL) {
        level->detail = 1;
        reader.at = level->block = SconceReadBlock(file, &reader.left);
        fclose(file);
    }
    bool loaded = reader.at != NULL && SconceReadLevel(&reader, level);
#ifndef SCONCE_NO_RAYLIB
    loaded = loaded && SconceLoadModel(level, path);
#endif
    if (loaded)
        return level;
    SconceUnload(level);
    return NULL;
}

void SconceUnload(SconceLevel *level)
{
    if (level == NULL)
        return;
#ifndef SCONCE_NO_RAYLIB
    SconceUnloadModel(level);
#endif
    for (int i = 0; i < level->objectCount; i++)
        SconceFreeProperties(level->objects[i].properties);
    for (int i = 0; i < level->triggerCount; i++) {
        SconceFreeProperties(level->triggers[i].properties);
        for (int each = 0; each < level->triggers[i].hullCount; each++)
            free(level->triggers[i].hulls[each].planes);
        free(level->triggers[i].hulls);
    }
    for (int i = 0; i < level->probeCount; i++)
        free(level->probes[i].bounds.planes);
    for (int i = 0; i < level->surfaceCount; i++)
        free(level->surfaces[i].corners);
    free(level->zones);
    free(level->objects);
    free(level->triggers);
    free(level->meshes);
    free(level->materials);
    free(level->probes);
    free(level->surfaces);
    free(level->block);
    free(level);
}

#endif
