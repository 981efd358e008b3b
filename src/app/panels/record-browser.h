/* The level's records of one kind, each with a swatch and a one-line summary, over a bar of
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

/* The bar holds `add_buttons`, and then Frame and Delete. */
GtkWidget *sc_record_browser_new(ScWorkspace *workspace, const ScRecordBrowserType *type,
                                 GtkWidget *add_buttons);

/* A length for a one-line summary: rounded so that "%g" prints it briefly. */
double sc_round_for_list(float value);
