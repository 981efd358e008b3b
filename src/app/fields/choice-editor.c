/* A drop-down of an enum's words, of the records that can be referred to, or of a profile's names.
 */
#include "app/fields/field-private.h"
#include "app/files/images.h"
#include "editor/edits/classes.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define OPTIONS_KEY "sc-options"
/* An import can leave thousands of scraps. With more meshes, only the palette's are on offer. */
#define MAX_MESHES 200

typedef struct {
    char *label;
    double number;
    char *text;
    bool placeholder; /* says what the subject has, and cannot be chosen */
} Option;

static void clear_option(gpointer data)
{
    Option *option = data;
    g_free(option->label);
    g_free(option->text);
}

static void add_option(GArray *options, Option option)
{
    g_array_append_val(options, option);
}

static bool is_class_model(const ScProperty *property)
{
    return property == sc_record_property(SC_KIND_OBJECT_CLASS, "model");
}

bool sc_field_has_names(const ScProperty *property)
{
    return g_str_equal(property->key, "surface") || g_str_equal(property->key, "class") ||
           g_str_equal(property->key, "music") || is_class_model(property);
}

static void list_names(GArray *options, const ScField *field, const ScProfile *profile)
{
    const bool surfaces = g_str_equal(field->property->key, "surface");
    g_autoptr(GPtrArray) classes = sc_profile_classes_for(profile, true);
    const GPtrArray *entries = surfaces ? profile->surfaces
                               : sc_subject_kinds(field->subject) == SC_KIND_BIT(SC_KIND_BRUSH)
                                   ? classes
                                   : profile->classes;
    if (surfaces)
        add_option(options, (Option){g_strdup(_("Plain")), .text = g_strdup("")});
    for (guint i = 0; i < sc_record_list_length(entries); i++) {
        const char *name = sc_text(((const ScRecord *)entries->pdata[i])->name);
        add_option(options, (Option){g_strdup(name), .text = g_strdup(name)});
    }
}

static void list_pieces(GArray *options, const ScLevel *level)
{
    add_option(options, (Option){g_strdup(_("None")), .text = g_strdup("")});
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MESH)); sc_walk_next(&walk);) {
        const char *name = walk.record->name;
        if (sc_mesh_cast(walk.record)->in_palette && name != NULL)
            add_option(options, (Option){g_strdup(name), .text = g_strdup(name)});
    }
}

static void list_music(GArray *options, const ScProfile *profile)
{
    add_option(options, (Option){g_strdup(_("None")), .text = g_strdup("")});
    g_autofree const char **tracks =
        profile->music != NULL ? g_variant_get_strv(profile->music, NULL) : NULL;
    for (size_t i = 0; tracks != NULL && tracks[i] != NULL; i++)
        add_option(options, (Option){g_strdup(tracks[i]), .text = g_strdup(tracks[i])});
}

static void list_records(GArray *options, const ScField *field, const ScLevel *level)
{
    const ScProperty *property = field->property;
    ScValue present;
    sc_field_get(field, 0, &present);
    const bool pieces_only =
        property->target == SC_KIND_MESH && sc_level_count(level, SC_KIND_MESH) > MAX_MESHES;
    if ((property->flags & SC_PROPERTY_REQUIRED) == 0)
        add_option(options, (Option){g_strdup(_("None")), SC_NO_ID});
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(property->target)); sc_walk_next(&walk);) {
        const bool offered = walk.record->original == SC_NO_ID &&
                             (!pieces_only || sc_mesh_cast(walk.record)->in_palette);
        if (offered || walk.record->id == present.number)
            add_option(options, (Option){sc_record_title(level, walk.record), walk.record->id});
    }
}

static GArray *list_options(const ScField *field)
{
    const ScProperty *property = field->property;
    const ScLevel *level = sc_workspace_level(sc_subject_workspace(field->subject));
    GArray *options = g_array_new(FALSE, FALSE, sizeof(Option));
    g_array_set_clear_func(options, clear_option);
    if (g_str_equal(property->key, "music"))
        list_music(options, sc_level_profile(level));
    else if (is_class_model(property))
        list_pieces(options, level);
    else if (property->type == SC_VALUE_TEXT)
        list_names(options, field, sc_level_profile(level));
    if (property->type == SC_VALUE_REFERENCE)
        list_records(options, field, level);
    for (int i = 0; property->type == SC_VALUE_CHOICE && property->choices[i].word != NULL; i++)
        add_option(options, (Option){g_strdup(_(property->choices[i].label)), i});
    return options;
}

/* Adds a placeholder when none of the options says what the subject has. */
static guint current_option(const ScField *field, GArray *options)
{
    ScValue value;
    const bool same = sc_field_get(field, 0, &value);
    for (guint i = 0; same && i < options->len; i++) {
        const Option *option = &g_array_index(options, Option, i);
        if (option->number == value.number && g_strcmp0(option->text, value.text) == 0)
            return i;
    }
    const char *label = sc_text(value.text)[0] != '\0' ? value.text : _("Unknown");
    add_option(options, (Option){g_strdup(same ? label : _("Mixed")), .placeholder = true});
    return options->len - 1;
}

static void show(ScField *field)
{
    GArray *options = list_options(field);
    const guint current = current_option(field, options);
    g_autofree const char **labels = g_new0(const char *, options->len + 1);
    for (guint i = 0; i < options->len; i++)
        labels[i] = g_array_index(options, Option, i).label;
    g_object_set_data_full(G_OBJECT(field), OPTIONS_KEY, options, (GDestroyNotify)g_array_unref);
    sc_drop_down_set_texts(GTK_DROP_DOWN(field->inputs[0]), labels);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(field->inputs[0]), current);
}

static void on_selected(ScField *field)
{
    const GArray *options = g_object_get_data(G_OBJECT(field), OPTIONS_KEY);
    const guint selected = gtk_drop_down_get_selected(GTK_DROP_DOWN(field->inputs[0]));
    if (options == NULL || selected >= options->len)
        return;
    const Option *option = &g_array_index(options, Option, selected);
    if (!option->placeholder)
        sc_field_set(field, 0, (ScValue){.number = option->number, .text = option->text});
}

static void on_load_image(ScField *field)
{
    sc_choose_image_for_selection(sc_subject_workspace(field->subject));
}

static void build(ScField *field)
{
    GtkWidget *drop_down = gtk_drop_down_new(NULL, NULL);
    sc_drop_down_prepare(GTK_DROP_DOWN(drop_down));
    g_signal_connect_swapped(drop_down, "notify::selected", G_CALLBACK(on_selected), field);
    sc_field_add_input(field, 0, drop_down);
    const ScKind target = field->property->target;
    /* A material takes the image as its texture. */
    if (field->property->type != SC_VALUE_REFERENCE ||
        g_str_equal(field->property->key, "flip_book") ||
        (target != SC_KIND_TEXTURE && target != SC_KIND_MATERIAL))
        return;
    GtkWidget *load = sc_icon_button_new("insert-image-symbolic", _("Use an Image File…"), NULL);
    g_signal_connect_swapped(load, "clicked", G_CALLBACK(on_load_image), field);
    gtk_box_append(GTK_BOX(field), load);
}

const ScFieldEditor sc_choice_editor = {build, show};
