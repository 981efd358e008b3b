/* What every test program shares. A test file defines add_tests(); main() is here. */
#pragma once

#include "model/level/level.h"

#include <check.h>

void add_tests(TCase *tests);

/* A path inside a folder that is this program's own, and is removed when it ends. */
char *scratch_path(const char *name);
/* Writes `text` to a scratch file, and returns its path. */
char *scratch_file(const char *name, const char *text);
/* A path inside the source tree. */
char *source_path(const char *name);
/* The contents of a file, which must exist. */
char *file_text(const char *path);

/* A level from the members of its JSON object. Single quotes stand for double ones. */
ScLevel *level_from(const char *members);
ScLevel *try_level_from(const char *members, GError **error);
/* Stores a record, which must be valid, and drops the caller's reference. */
ScId put(ScLevel *level, ScRecord *record);
/* A square of two triangles that faces up, from (0, 0, 0) to (side, 0, side). Its vertices are
 * north-west, south-west, south-east, north-east. */
ScId put_square_mesh(ScLevel *level, float side, ScId material);
ScId put_tile(ScLevel *level, ScId mesh, vec3s position);
/* `position` is the middle of the base. */
ScId put_box(ScLevel *level, vec3s position, vec3s size);
/* The level's file as text. */
char *level_text(const ScLevel *level);

#define assert_no_error(error) ck_assert_msg((error) == NULL, "%s", (error) ? (error)->message : "")

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr((text), (part)) != NULL, "\"%s\" is not in \"%.2000s\"", (part), (text))

#define assert_error_contains(error, part)                                                         \
    assert_contains((error) != NULL ? (error)->message : "(no error)", (part))

#define assert_vec3(value, want_x, want_y, want_z)                                                 \
    ck_assert_msg(glms_vec3_distance((value), sc_vec3((want_x), (want_y), (want_z))) < 1e-4F,      \
                  "%s is (%g, %g, %g)", #value, (value).x, (value).y, (value).z)

#define assert_rgb(color, want_r, want_g, want_b)                                                  \
    ck_assert_msg((color).r == (want_r) && (color).g == (want_g) && (color).b == (want_b),         \
                  "%s is (%d, %d, %d)", #color, (color).r, (color).g, (color).b)
