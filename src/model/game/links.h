/* Links from objects and triggers to other nodes.
 *
 * As in a Quake map, a link's value is a *target name*, and it leads to every node that has it.
 * That is not the name that lists show, so renaming breaks nothing. Each linked copy is a scope: a
 * link in one looks among its members first, and "house/door" leads into the copy "house". */
#pragma once

#include "model/game/class-values.h"

#define SC_TARGET_NAME_KEY "targetname"
#define SC_LINKABLE_KINDS                                                                          \
    (SC_CLASSED_KINDS | SC_KIND_BIT(SC_KIND_GROUP) | SC_KIND_BIT(SC_KIND_TILE) |                   \
     SC_KIND_BIT(SC_KIND_LIGHT) | SC_KIND_BIT(SC_KIND_ZONE))

/* NULL for none. */
const char *sc_target_name_of(const ScRecord *node);
/* For an unfinished node of a linkable kind. NULL removes it. */
void sc_set_target_name(ScRecord *node, const char *name);
/* As a link from outside all linked copies has it; NULL for none. A copy that has no target name
 * counts as "copy" and its number. */
char *sc_full_target_name(const ScLevel *level, const ScRecord *node);
/* Puts that step for one linked copy before a path. */
void sc_prepend_link_step(GString *path, const ScRecord *copy);

/* Whether maps use this key for a link: "target", "target2", "killtarget" and the like. */
bool sc_is_map_link_key(const char *key);
/* Whether the node's class makes this key a link, or else the map that it came from. */
bool sc_is_link_key(const ScObjectClass *object_class, const ScRecord *node, const char *key);

typedef struct {
    const ScRecord *source;
    const char *key, *value;
    const GPtrArray *targets; /* ScRecord, in level order; NULL if the link is broken */
} ScLink;

/* Appends the node's links (ScLink) that have a value, of their own or by default, without their
 * targets. */
void sc_node_links(const ScProfile *profile, const ScRecord *source, GArray *links);

typedef struct ScLinkIndex ScLinkIndex;

/* The level must not change while the index is in use. */
ScLinkIndex *sc_link_index_new(const ScLevel *level);
void sc_link_index_free(ScLinkIndex *index);
/* The nodes that a link of `source` with this value leads to, or NULL. The index owns the list. */
const GPtrArray *sc_link_index_find(const ScLinkIndex *index, const ScRecord *source,
                                    const char *value);
/* The same in one linked copy alone, or for SC_NO_ID outside all of them. */
const GPtrArray *sc_link_index_find_in(const ScLinkIndex *index, ScId scope, const char *path);
/* As sc_node_links(), with the targets. */
void sc_link_index_collect(const ScLinkIndex *index, const ScRecord *source, GArray *links);
/* Those (ScLink) of all placed nodes, in level order. */
GArray *sc_link_index_all(const ScLinkIndex *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLinkIndex, sc_link_index_free)
