/* The level's records of one kind, each with a swatch and an one-line summary, over a bar of
 * buttons.
 */
#pragma once

#include "app/workspace/workspace.h"

typedef struct {
    ScKind kind;
    const char *name;   /* of the list widget */
    const char *title;  /* untranslated */
    const char *advice; /* for when it is empty; untranslated */
    ScColor (*swatch)(const ScRecord *record);
    char *(*summary)(const ScRecord *record);
    /* Those that come first and cannot be deleted. May be NULL. */
    bool (*is_pinned)(const ScRecord *record);
} ScRecordBrowserType;

/* The bar holds the two buttons that add records, and then Frame and Delete. */
GtkWidget *sc_record_browser_new(ScWorkspace *workspace, const ScRecordBrowserType *type,
                                 GtkWidget *first_adder, GtkWidget *second_adder);

/* A button with a plus sign, for that bar. */
GtkWidget *sc_add_button_new(const char *label, const char *tooltip, const char *action);
/* A labelled switch for a boolean action of the window. */
GtkWidget *sc_switch_row_new(const char *label, const char *tooltip, const char *action);
/* A length for an one-line summary: rounded so that "%g" prints it briefly. */
double sc_round_for_list(float value);
