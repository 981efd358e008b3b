/* What the editors of the different value types share. */
#pragma once

#include "app/fields/field.h"
#include "app/widgets/parts.h"

#define SC_TYPE_FIELD (sc_field_get_type())
G_DECLARE_FINAL_TYPE(ScField, sc_field, SC, FIELD_WIDGET, GtkBox)

/* The longest array of any property. */
#define SC_MAX_INPUTS 32

typedef struct {
    /* Appends the controls to the field, and notes them in `inputs`. */
    void (*build)(ScField *field);
    /* Makes them show the subject. */
    void (*show)(ScField *field);
} ScFieldEditor;

struct _ScField {
    GtkBox parent;
    ScSubject *subject;
    const ScProperty *property;
    const ScFieldEditor *editor;
    bool raw;
    GtkWidget *inputs[SC_MAX_INPUTS];
    GtkWidget *slider; /* may be NULL */
};

extern const ScFieldEditor sc_bool_editor, sc_number_editor, sc_color_editor, sc_text_editor,
    sc_paragraph_editor, sc_summary_editor, sc_choice_editor, sc_map_editor;

/* Appends a control that takes a share of the width, as input number `index`. */
void sc_field_add_input(ScField *field, int index, GtkWidget *input);
int sc_field_index_of(const ScField *field, const GtkWidget *input);
/* False for values that differ. */
bool sc_field_get(const ScField *field, int index, ScValue *value);
void sc_field_set(const ScField *field, int index, ScValue value);
/* Whether a text property takes its values from a list of the profile. */
bool sc_field_has_names(const ScProperty *property);
