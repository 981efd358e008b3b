/* The window's named actions, which menus, buttons and shortcuts all go through. */
#pragma once

#include "app/dock/dock.h"
#include "app/viewport/viewport.h"

/* What an action can reach. The window owns it. */
typedef struct {
    GActionMap *map;
    ScWorkspace *workspace;
    ScViewport *viewport;
    ScDock *dock;
} ScActions;

typedef enum {
    SC_WHEN_ALWAYS,
    SC_WHEN_SELECTED,
    SC_WHEN_GROUP_SELECTED,
    SC_WHEN_LINKED_COPY_SELECTED,
    SC_WHEN_NON_PREFAB_SELECTED, /* a group that is no placement of one */
    SC_WHEN_GROUP_OPEN,
    SC_WHEN_BRUSH_SELECTED,
    SC_WHEN_BRUSHES_SELECTED, /* two or more */
    SC_WHEN_CAN_SPLIT,
    SC_WHEN_CAN_FREEZE,
    SC_WHEN_CAN_THAW,
    SC_WHEN_ANY_HIDDEN,
    SC_WHEN_CAN_UNDO,
    SC_WHEN_CAN_REDO,
} ScActionCondition;

/* An action without a parameter. A table of them ends with an empty one. */
typedef struct {
    const char *name;
    void (*run)(const ScActions *actions);
    /* Instead of `run`, one of these. The failure of a command is shown. */
    void (*on_workspace)(ScWorkspace *workspace);
    void (*on_viewport)(ScViewport *viewport);
    void (*on_document)(ScDocument *document);
    bool (*command)(ScDocument *document, GError **error);
    ScActionCondition when;
} ScAction;

/* Adds every action to the map. */
void sc_actions_install(const ScActions *actions);

/* Each NAME-actions.c has a table; that of regions is in regions/. */
extern const ScAction sc_file_actions[], sc_edit_actions[], sc_view_actions[],
    sc_zone_and_light_actions[], sc_paint_actions[], sc_texture_actions[], sc_region_actions[];
/* Those that do not fit a table: they have a state, a parameter or a condition of their own. */
void sc_file_actions_add_others(const ScActions *actions);
void sc_view_actions_add_others(const ScActions *actions);
void sc_paint_actions_add_others(const ScActions *actions);
void sc_texture_actions_add_others(const ScActions *actions);
void sc_region_actions_add_others(const ScActions *actions);

/* play/play-actions.c */
extern const ScAction sc_play_actions[];
void sc_play_actions_add_others(const ScActions *actions);

/* clipboard.c */
void sc_clipboard_cut(const ScActions *actions);
void sc_clipboard_copy(const ScActions *actions);
void sc_clipboard_paste(const ScActions *actions);
