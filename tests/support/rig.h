/* A document and its toolbox, worked as a user would but without a window. */
#pragma once

#include "editor/tools/toolbox.h"
#include "support/support.h"

typedef struct {
    ScDocument *document;
    ScToolbox *toolbox;
    ScPointer pointer; /* tests set the view and the modifiers here */
    char *notice;      /* the last one */
    guint redraws, option_changes;
} Rig;

/* Takes over `level`, and looks at the origin from the south and above. Lights and zones
 * start without their markers. */
Rig *rig_new(ScLevel *level, const char *tool);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

/* 1000 × 800 pixels. */
ScView view_from(vec3s eye, vec3s target);
/* North up and without perspective, at 20 pixels to a cell. */
ScView view_from_above(float x, float z);

#define SET_OPTION(rig, field, value)                                                              \
    do {                                                                                           \
        ScToolOptions changed_options = sc_toolbox_options((rig)->toolbox);                        \
        changed_options.field = (value);                                                           \
        sc_toolbox_set_options((rig)->toolbox, &changed_options);                                  \
    } while (false)

/* The pointer goes to where the view shows a point of the level. */
void hover(Rig *rig, vec3s point);
void hover_by(Rig *rig, float right, float down);
void press(Rig *rig, vec3s point);
/* In several steps. */
void slide(Rig *rig, vec3s point);
void release(Rig *rig);
void click(Rig *rig, vec3s point);
void double_click(Rig *rig, vec3s point);
void drag(Rig *rig, vec3s from, vec3s to);
void key(Rig *rig, ScToolKey which);

const ScLevel *level_of(const Rig *rig);
guint count_of(const Rig *rig, ScKind kind);
/* Each of these records must exist. */
const ScTile *tile_of(const Rig *rig, ScId id);
const ScBrush *brush_of(const Rig *rig, ScId id);
const ScObject *object_of(const Rig *rig, ScId id);
/* The box around a tile or brush. */
ScBounds bounds_of(const Rig *rig, const ScTile *tile);
/* The one tile with its origin there, or NULL. */
const ScTile *tile_at(const Rig *rig, float x, float y, float z);

void select_one(const Rig *rig, ScKind kind, ScId id);
/* Such as "t1 t3 b2 o1 l1", for tiles, brushes, objects and lights. */
void assert_selected(const Rig *rig, const char *wanted);
/* The names of the steps that are in effect, joined by "|". */
void assert_steps(const Rig *rig, const char *wanted);
void assert_hint(const Rig *rig, const char *part);
/* That the level's file is `wanted`. */
void assert_level_text(const Rig *rig, const char *wanted);

ScOverlay *overlay_of(const Rig *rig);
/* The box around the ends of the lines of one colour, of any alpha. */
ScBounds lines_bounds(const Rig *rig, ScRgba color);

#define assert_bounds(bounds, x0, y0, z0, x1, y1, z1)                                              \
    do {                                                                                           \
        const ScBounds found_bounds = (bounds);                                                    \
        assert_vec3(found_bounds.min, x0, y0, z0);                                                 \
        assert_vec3(found_bounds.max, x1, y1, z1);                                                 \
    } while (false)
