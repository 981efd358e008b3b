/* What a tool is made of.
 *
 * A tool keeps no state: it draws and hints from the context, and answers a press with a gesture,
 * which lives until the button is released. To add one, write its ScToolType in a file of its own,
 * and list it in toolbox.c. */
#pragma once

#include "editor/tools/context.h"

typedef struct ScGesture ScGesture;

/* Any function may be NULL. */
typedef struct {
    /* For each move, once the pointer has gone far enough that this is no click. */
    void (*drag)(ScGesture *gesture, ScToolContext *context);
    void (*release)(ScGesture *gesture, ScToolContext *context);
    /* In place of the tool's own. */
    void (*draw)(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                 ScOverlay *overlay);
    char *(*hint)(const ScGesture *gesture, ScToolContext *context);
    /* Frees what the gesture holds, however it ended. */
    void (*clear)(ScGesture *gesture);
    /* Its `drag` reads sc_tool_typed(). */
    bool takes_typing;
} ScGestureType;

/* The first member of every gesture's struct, which is freed with g_free(). */
struct ScGesture {
    const ScGestureType *type;
};

typedef struct {
    const char *id;
    const char *name; /* untranslated */
    const char *icon;
    const char *key;             /* as GTK writes it: "v", "<Shift>b" */
    const ScToolOption *options; /* may be NULL */
    const char *panel;           /* comes to the front with the tool; may be NULL */
    /* NULL when the press starts nothing. */
    ScGesture *(*press)(ScToolContext *context, int clicks);
    /* What a press would do. May be NULL. */
    void (*draw)(ScToolContext *context, const ScView *view, ScOverlay *overlay);
    /* Translated. */
    const char *(*hint)(ScToolContext *context);
    /* For [ and ], with -1 and 1. May be NULL. */
    void (*resize)(ScToolOptions *options, int direction);
    /* Whether the keys that raise and turn are for what it builds next, and not the selection. */
    bool builds;
    /* Comes first for a key outside a drag, and returns whether it has used it. May be NULL. */
    bool (*take_key)(ScToolContext *context, ScToolKey key, const ScView *view);
} ScToolType;

/* The tools with handles fall back on it. */
extern const ScToolType sc_select_tool;
