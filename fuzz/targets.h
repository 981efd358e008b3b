/* What is asked of each reader. A target aborts when a rule is broken, and otherwise returns
 * whether the reader accepted the input. `folder` is an empty one in which it may leave files. */
#pragma once

#include "editor/exchange/import.h"

typedef bool (*FuzzTarget)(GBytes *input, const char *folder);

bool fuzz_groove(GBytes *input, const char *folder);
bool fuzz_fgd(GBytes *input, const char *folder);
bool fuzz_level(GBytes *input, const char *folder);
bool fuzz_map(GBytes *input, const char *folder);
bool fuzz_scene(GBytes *input, const char *folder);
bool fuzz_wad(GBytes *input, const char *folder);

/* A refusal must come with a message that can be shown. Returns false. */
bool fuzz_refused(const GError *error);
/* An import must be such a refusal, or have warnings that can be shown and a level that can be
 * saved. */
bool fuzz_imported(const ScImport *import, const GError *error);
void fuzz_write(const char *path, GBytes *input);
/* The level must be read back from its own text, and then give that text again. */
void fuzz_round_trip(const ScLevel *level);
