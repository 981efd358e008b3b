#include "app/dock/dock-layout.h"

#include "app/application/preferences.h"

#define FRONT_MARK '*'

static const struct {
    const char *name; /* of the child type, and of the keys */
    const char *size_property;
    int usual_size;
    GtkOrientation frames_run;
} sides[] = {
    [PANEL_AREA_START] = {"start", "start-width", 250, GTK_ORIENTATION_VERTICAL},
    [PANEL_AREA_END] = {"end", "end-width", 310, GTK_ORIENTATION_VERTICAL},
    [PANEL_AREA_TOP] = {"top", "top-height", 200, GTK_ORIENTATION_HORIZONTAL},
    [PANEL_AREA_BOTTOM] = {"bottom", "bottom-height", 200, GTK_ORIENTATION_HORIZONTAL},
};

static PanelPaned *paned_of(PanelDock *dock, PanelArea area)
{
    return g_object_get_data(G_OBJECT(dock), sides[area].name);
}

/* libpanel 1.0 takes a dock's children only from a builder. */
static void add_child(PanelDock *dock, GtkWidget *child, const char *type)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new();
    GTK_BUILDABLE_GET_IFACE(dock)->add_child(GTK_BUILDABLE(dock), builder, G_OBJECT(child), type);
}

void sc_layout_prepare(PanelDock *dock, GtkWidget *centre)
{
    add_child(dock, centre, NULL);
    for (PanelArea area = 0; area < G_N_ELEMENTS(sides); area++) {
        GtkWidget *paned =
            g_object_new(PANEL_TYPE_PANED, "orientation", sides[area].frames_run, NULL);
        g_object_set_data(G_OBJECT(dock), sides[area].name, paned);
        add_child(dock, paned, sides[area].name);
        sc_layout_frame(dock, area);
    }
}

static PanelFrame *append_frame(PanelDock *dock, PanelArea area)
{
    const bool in_column = sides[area].frames_run == GTK_ORIENTATION_VERTICAL;
    GtkWidget *frame = panel_frame_new();
    gtk_orientable_set_orientation(GTK_ORIENTABLE(frame), in_column ? GTK_ORIENTATION_VERTICAL
                                                                    : GTK_ORIENTATION_HORIZONTAL);
    panel_paned_append(paned_of(dock, area), frame);
    return PANEL_FRAME(frame);
}

PanelFrame *sc_layout_frame(PanelDock *dock, PanelArea area)
{
    PanelPaned *paned = paned_of(dock, area);
    if (panel_paned_get_n_children(paned) == 0)
        return append_frame(dock, area);
    return PANEL_FRAME(panel_paned_get_nth_child(paned, 0));
}

void sc_layout_remove_empty_frames(PanelDock *dock)
{
    for (PanelArea area = 0; area < G_N_ELEMENTS(sides); area++) {
        PanelPaned *paned = paned_of(dock, area);
        for (guint i = panel_paned_get_n_children(paned); i-- > 0;) {
            GtkWidget *frame = panel_paned_get_nth_child(paned, i);
            if (panel_frame_get_empty(PANEL_FRAME(frame)) && panel_paned_get_n_children(paned) > 1)
                panel_paned_remove(paned, frame);
        }
    }
}

static void apply_frame(PanelDock *dock, PanelArea area, const char *text, ScPanelLookup look_up)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    PanelFrame *frame = append_frame(dock, area);
    PanelWidget *front = NULL;
    for (size_t i = 1; words[0] != NULL && words[i] != NULL; i++) {
        const bool in_front = words[i][0] == FRONT_MARK;
        PanelWidget *panel = look_up(dock, words[i] + in_front);
        if (panel != NULL)
            panel_frame_add(frame, panel);
        front = in_front ? panel : front;
    }
    if (front != NULL)
        panel_frame_set_visible_child(frame, front);
    gint64 size = 0;
    if (words[0] != NULL && g_ascii_string_to_signed(words[0], 10, 1, G_MAXINT16, &size, NULL))
        panel_frame_set_requested_size(frame, (int)size);
}

void sc_layout_apply(PanelDock *dock, GKeyFile *keys, ScPanelLookup look_up)
{
    for (PanelArea area = 0; area < G_N_ELEMENTS(sides); area++) {
        g_auto(GStrv) frames =
            g_key_file_get_string_list(keys, SC_LAYOUT_GROUP, sides[area].name, NULL, NULL);
        for (size_t i = 0; frames != NULL && frames[i] != NULL; i++)
            apply_frame(dock, area, frames[i], look_up);
        const char *size_key = sides[area].size_property;
        g_object_set(dock, size_key,
                     sc_preferences_size(keys, SC_LAYOUT_GROUP, size_key, sides[area].usual_size),
                     NULL);
    }
    sc_layout_remove_empty_frames(dock);
    for (PanelArea area = 0; area < G_N_ELEMENTS(sides); area++) {
        g_autofree char *key = g_strconcat(sides[area].name, "-hidden", NULL);
        const bool hidden = g_key_file_get_boolean(keys, SC_LAYOUT_GROUP, key, NULL);
        panel_dock_set_reveal_area(dock, area,
                                   !hidden && !panel_frame_get_empty(sc_layout_frame(dock, area)));
    }
}

static char *frame_text(PanelFrame *frame)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d", panel_frame_get_requested_size(frame));
    for (guint i = 0; i < panel_frame_get_n_pages(frame); i++) {
        PanelWidget *panel = panel_frame_get_page(frame, i);
        g_string_append_c(text, ' ');
        if (panel == panel_frame_get_visible_child(frame))
            g_string_append_c(text, FRONT_MARK);
        g_string_append(text, panel_widget_get_id(panel));
    }
    return g_string_free(text, FALSE);
}

void sc_layout_store(PanelDock *dock, GKeyFile *keys)
{
    for (PanelArea area = 0; area < G_N_ELEMENTS(sides); area++) {
        PanelPaned *paned = paned_of(dock, area);
        g_autoptr(GPtrArray) frames = g_ptr_array_new_null_terminated(1, g_free, TRUE);
        for (guint i = 0; i < panel_paned_get_n_children(paned); i++)
            g_ptr_array_add(frames, frame_text(PANEL_FRAME(panel_paned_get_nth_child(paned, i))));
        g_key_file_set_string_list(keys, SC_LAYOUT_GROUP, sides[area].name,
                                   (const char *const *)frames->pdata, frames->len);
        int size = 0;
        g_object_get(dock, sides[area].size_property, &size, NULL);
        g_key_file_set_integer(keys, SC_LAYOUT_GROUP, sides[area].size_property, size);
        g_autofree char *key = g_strconcat(sides[area].name, "-hidden", NULL);
        g_key_file_set_boolean(keys, SC_LAYOUT_GROUP, key, !panel_dock_get_reveal_area(dock, area));
    }
}
