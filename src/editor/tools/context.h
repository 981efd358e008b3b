/* What tools work with: the document, the options, the pointer, and the gesture's transaction. */
#pragma once

#include "editor/spatial/pick.h"
#include "editor/tools/input.h"
#include "editor/tools/options.h"
#include "model/display/overlay.h"

/* What one step of a drag may change and still show it at once; more is shown as an outline until
 * the release. A tile or an object counts as 1. */
#define SC_LIVE_WORK 1000

typedef struct {
    ScBounds bounds;     /* of all that is selected */
    ScBounds anchors;    /* as sc_anchor_bounds() gives; empty if none of it can move */
    ScBounds open_group; /* empty if none is open */
} ScSelectionExtent;

typedef struct {
    ScDocument *document;
    ScToolOptions options; /* a tool may change them */
    ScPointer pointer;
    bool pointer_inside;
    ScPointer pressed;
    bool dragged; /* the press has turned out not to be a click */
    /* vec3s: what a tool has had clicked so far. Escape, undo and another tool forget them. */
    GArray *points;
    vec3s points_normal; /* of the surface under the first */
    ScKey points_on;
    ScRevision clicked;  /* after the step that the last click made, for a double click to join */
    char *link_key;      /* while the target of this link of the selection is being picked */
    GArray *link_arrows; /* kept by link-marks.c; NULL after a change */

    /* The rest is for context.c and the toolbox. */
    ScTransaction transaction; /* 0 until the gesture first changes something */
    char *notice;
    GString *typed; /* during the gesture */
    ScHit hit;
    ScPickMode hit_mode;
    bool hit_known;
    ScSelectionExtent extent;
    bool extent_known;
    ScBounds scene;
    bool scene_known;
} ScToolContext;

const ScLevel *sc_tool_level(const ScToolContext *context);
ScSelection *sc_tool_selection(const ScToolContext *context);
ScRay sc_pointer_ray(const ScPointer *pointer);
/* What is under the pointer. Worked out once for each move or change. */
ScHit sc_tool_hit(ScToolContext *context, ScPickMode mode);
/* The record of a hit; NULL for a miss. */
const ScPlaced *sc_tool_placed(const ScToolContext *context, ScHit hit);
/* The same hit, with the key of the closed group that it is in, if there is one. */
ScHit sc_tool_outermost(const ScToolContext *context, ScHit hit);
ScSelectionExtent sc_tool_extent(ScToolContext *context);

/* The option, or its opposite while Ctrl is down. */
bool sc_tool_snaps(const ScToolContext *context);
/* The grid step, or 0 when not snapping. */
float sc_tool_step(const ScToolContext *context);

/* The numbers that were typed during the gesture. Returns how many. */
int sc_tool_typed(const ScToolContext *context, float numbers[3]);

/* What changing this record takes, in the units of SC_LIVE_WORK. */
size_t sc_live_work_of(const ScRecord *record);

/* Whether changing the selection takes more than that. */
bool sc_tool_selection_is_large(const ScToolContext *context);

/* An edit to fill in and apply. The first of a gesture names its undo step. */
ScEdit *sc_tool_edit(ScToolContext *context, const char *name);
/* Takes over the edit. A failure changes nothing, and becomes a notice. */
bool sc_tool_apply(ScToolContext *context, ScEdit *edit);
/* For a large edit that is all that the gesture does: see sc_document_apply_later(). */
void sc_tool_apply_later(ScToolContext *context, ScEdit *edit);
/* Selects a node that was just added, and returns its key in the open group, which differs in a
 * linked copy. */
ScKey sc_tool_select_added(const ScToolContext *context, ScKey key);
/* Takes back what the gesture has applied, so that a step can start from the original records. */
void sc_tool_rewind(ScToolContext *context);
/* Makes an undo step of what the gesture has applied. */
void sc_tool_end_transaction(ScToolContext *context);
/* Tells the user why something could not be done, once the event has been handled. */
void sc_tool_notify(ScToolContext *context, const char *text);
