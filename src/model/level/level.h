/* A level: finished records, by kind, in order of their ids.
 *
 * Copying a level copies only pointers, so a worker thread gets a copy of its own. An open level
 * is changed through its document; the functions that write here are for those who build one. */
#pragma once

#include "model/records/all.h"

typedef struct ScLevel ScLevel;

/* A level with every default and no listed records. */
ScLevel *sc_level_new_bare(void);
/* What the user starts from: the same, with a start zone and at final quality. */
ScLevel *sc_level_new(void);
ScLevel *sc_level_copy(const ScLevel *level);
/* A copy without what is on layers that are not exported. */
ScLevel *sc_level_copy_exported(const ScLevel *level);
void sc_level_free(ScLevel *level);
/* Gives each the contents of the other. */
void sc_level_exchange(ScLevel *a, ScLevel *b);

/* These three take in the nodes of prefabs. */
guint sc_level_count(const ScLevel *level, ScKind kind);
const ScRecord *sc_level_at(const ScLevel *level, ScKind kind, guint index);
guint sc_level_count_kinds(const ScLevel *level, ScKinds kinds);
/* Without the nodes of prefabs: as many as sc_level_walk() meets. */
guint sc_level_count_placed(const ScLevel *level, ScKind kind);
/* NULL when there is none. */
const ScRecord *sc_level_find(const ScLevel *level, ScKey key);
/* One more than the highest id of the kind, instances aside. */
ScId sc_level_free_id(const ScLevel *level, ScKind kind);
ScId sc_level_free_instance_id(const ScLevel *level, ScKind kind);
/* Keeps the ids that are in use now from being given out again once their records are gone. */
void sc_level_retire_ids(ScLevel *level);

/* Walks the records of some kinds in order:
 * `for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) use(walk.record);` */
typedef struct {
    const ScRecord *record;
    const ScLevel *level;
    ScKinds kinds;
    ScKind kind;
    guint next;
    bool with_prefabs;
} ScWalk;

/* Passes over the nodes of prefabs, which are stored in the level but stand nowhere in it. */
ScWalk sc_level_walk(const ScLevel *level, ScKinds kinds);
/* With them, for what must see every reference or every saved record. */
ScWalk sc_level_walk_all(const ScLevel *level, ScKinds kinds);
bool sc_walk_next(ScWalk *walk);

const ScSettings *sc_level_settings(const ScLevel *level);
const ScGrid *sc_level_grid(const ScLevel *level);
const ScBakeSettings *sc_level_bake(const ScLevel *level);
const ScProfile *sc_level_profile(const ScLevel *level);
const ScPalette *sc_level_palette(const ScLevel *level);
const ScEffects *sc_level_effects(const ScLevel *level);
const ScRegions *sc_level_regions(const ScLevel *level);
/* These two give NULL for SC_NO_ID. */
const ScTexture *sc_level_texture(const ScLevel *level, ScId id);
const ScMesh *sc_level_mesh(const ScLevel *level, ScId id);
/* Plain white for SC_NO_ID. */
const ScMaterial *sc_level_material(const ScLevel *level, ScId id);

/* Stores the finished `record` (or nothing, for NULL) under `key` without any check. Takes over
 * the reference, and returns that of the record that was there, or NULL. */
ScRecord *sc_level_swap(ScLevel *level, ScKey key, ScRecord *record);

/* Finishes, checks and stores `record`, in place of any with its key. A listed record without an
 * id gets the next free one. The level takes a reference of its own. A brush is not joined to
 * others, and a terrain gets no chunks: see sc_level_build_csg() and sc_level_build_terrains(). */
bool sc_level_put(ScLevel *level, ScRecord *record, GError **error);

/* sc_tile_fit() with the level's mesh. Leaves alone other kinds, and a tile whose mesh is missing.
 */
bool sc_level_fit_tile(const ScLevel *level, ScRecord *record, const ScMesh *old, GError **error);

/* Whether what `record` refers to exists. Messages start with the key. */
bool sc_level_check_references(const ScLevel *level, const ScRecord *record, GError **error);
/* The same, and whether its colour layers fit its mesh. */
bool sc_level_check_record(const ScLevel *level, const ScRecord *record, GError **error);

/* The first start zone, or NULL. */
const ScZone *sc_level_start_zone(const ScLevel *level);

/* The file's top-level keys that this version lacks, as in ScRecord.unknown. May be NULL. */
GVariant *sc_level_unknown(const ScLevel *level);
void sc_level_set_unknown(ScLevel *level, GVariant *unknown);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLevel, sc_level_free)
