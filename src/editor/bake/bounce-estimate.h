/* Brings bounced light up to date long before a full bake can, from a few rays a vertex.
 *
 * So few rays are noisy. But they are the same rays every time, so the estimate is also made when
 * the light is settled, and only its change since then is applied. Most of the noise cancels, and
 * where an edit makes no difference the settled light stays as it is. */
#pragma once

#include "editor/bake/lighting.h"

/* Whether the level's settings have bounces, and edits have put them out of date. */
bool sc_bounces_are_stale(const ScLighting *lighting);

/* Both take a `whole` lighting whose other terms are up to date. If they fail or are cancelled,
 * they leave its terms as they were. */

/* Sets the receivers' `settled`, after a full bake. Does nothing without bounces. */
bool sc_bounces_note_settled(ScLighting *lighting, ScProgress *progress, GError **error);
bool sc_bounces_estimate(ScLighting *lighting, ScProgress *progress, GError **error);
