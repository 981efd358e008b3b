/* What the parts of the exporter share. Each compares a record with its *base*, which is the record
 * as the original gives it, and encodes only what differs, so that all other bits stay. */
#pragma once

#include "editor/exchange/export/patch.h"
#include "editor/exchange/groove/records.h"

typedef struct {
    ScPatch *patch;
    const ScLevel *level, *base;
    const ScGrooveLevel *groove;
    GString *copy; /* laid out as the original is, until the lists are put in */
} ScGrooveWriter;

/* The exported records of one kind. */
typedef struct {
    const ScRecord **kept; /* by index in the file; NULL where there is none */
    GPtrArray *added;      /* new records, and copies */
} ScGroovePairs;

/* `count` is that of the file's list. */
ScGroovePairs sc_groove_pair(const ScGrooveWriter *writer, ScKind kind, guint count);
void sc_groove_pairs_clear(ScGroovePairs *pairs);
/* NULL where the import made no record. */
const ScRecord *sc_groove_base(const ScGrooveWriter *writer, ScKind kind, guint index);

/* Where `field` of the original is in the copy. */
size_t sc_groove_offset(const ScGrooveWriter *writer, const void *field);
/* Returns whether that changes it. */
bool sc_groove_write(const ScGrooveWriter *writer, const void *field, const void *value,
                     size_t size);

/* Refuses each of these properties that differs, and offers the base's. `keys` ends with NULL. */
bool sc_groove_hold(const ScGrooveWriter *writer, const ScRecord *record, const ScRecord *base,
                    const char *const *keys);

/* Whether they differ by more than the rounding that a group causes. */
bool sc_groove_differs(float now, float base);
/* Sets those axes of `point` that have moved. Refuses what is out of range. */
void sc_groove_move(const ScGrooveWriter *writer, const ScRecord *record, ScGroovePoint *point,
                    vec3s now, vec3s base);
/* The nearest steps to degrees about X, Y and Z, from 0 up to a whole turn. */
ScGroovePoint sc_groove_turns(vec3s rotation);

/* patch-placed.c */
void sc_groove_patch_tiles(const ScGrooveWriter *writer);
void sc_groove_patch_objects(const ScGrooveWriter *writer);
/* patch-zones.c and patch-lights.c. Each gives the new list, with its count. */
GString *sc_groove_zone_list(const ScGrooveWriter *writer);
GString *sc_groove_light_list(const ScGrooveWriter *writer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScGroovePairs, sc_groove_pairs_clear)
