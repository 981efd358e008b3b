/* What Assimp passes on of a scene and its nodes as keys and values. */
#pragma once

#include <glib.h>
/* After GLib, as it needs limits.h and does not say so. */
#include <assimp/scene.h>

/* `metadata` may be NULL. */
double sc_assimp_number(const struct aiMetadata *metadata, const char *key, double fallback);
/* Never NULL. */
const char *sc_assimp_text(const struct aiMetadata *metadata, const char *key);
/* The properties that an author gave an FBX node, as "a{ss}". NULL if there are none. */
GVariant *sc_assimp_user_properties(const struct aiMetadata *metadata);
