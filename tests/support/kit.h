/* A kit of plain boxes with the measures of a usual dungeon kit. */
#pragma once

#include "editor/document/edit.h"

/* The ids of its meshes. */
enum {
    KIT_FLOOR = 1,  /* 4 × 4 around its origin, from -0.1 up to 0.05 */
    KIT_PLANKS,     /* another such floor */
    KIT_HALF_FLOOR, /* 2 × 2 */
    KIT_WALL,       /* 4 long on X, 4 high, 1 thick */
    KIT_DOORWAY,    /* another such wall */
    KIT_CORNER,     /* arms 2 long to the west and the south */
    KIT_BARREL,     /* 1.8 across, 2 high */
    KIT_TORCH,      /* reaches south from its origin */
    KIT_BANNER,     /* hangs before a wall that shares its origin */
    KIT_BLOCK,      /* a cube of 2 */
    KIT_END,
};

/* A new level with the kit in its palette, every length times `scale`. */
ScLevel *kit_level(float scale);
/* A piece that is a box. */
ScId put_piece(ScLevel *level, const char *name, ScBounds bounds);
ScId put_object(ScLevel *level, const char *class_name, vec3s position);
/* Sets a property of a record from text, as `--set` does. */
void set_property(ScLevel *level, ScKind kind, ScId id, const char *key, const char *text);
/* Takes over an edit, which must succeed. */
void apply_edit(ScEdit *edit, ScLevel *level);
