#include "app/play/panel.h"

#include "app/play/playing.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScPlayPanel, sc_play_panel, SC, PLAY_PANEL, GtkBox)

struct _ScPlayPanel {
    GtkBox parent;
    ScWorkspace *workspace;
    GtkDropDown *with;   /* in the order of ScPlayWith */
    GtkDropDown *format; /* in that of sc_exporters */
    GtkWidget *own_form;
    ScEntry *file, *command;
    GtkLabel *advice;
    GtkTextView *output;
    GtkTextMark *end;
    bool follows;                   /* new lines, unless the user has scrolled up to read */
    double last_value, last_height; /* of the scrolling */
};

G_DEFINE_FINAL_TYPE(ScPlayPanel, sc_play_panel, GTK_TYPE_BOX)

static void refresh(GtkWidget *widget)
{
    const ScPlayPanel *panel = SC_PLAY_PANEL(widget);
    const ScPlaySettings *settings = sc_playing_settings(panel->workspace);
    gtk_drop_down_set_selected(panel->with, settings->with);
    gtk_label_set_text(panel->advice, sc_play_with_advice(settings->with));
    gtk_widget_set_visible(panel->own_form, settings->with == SC_PLAY_OWN);
    for (guint i = 0; sc_exporters[i] != NULL; i++) {
        if (sc_exporters[i] == settings->own.exporter)
            gtk_drop_down_set_selected(panel->format, i);
    }
    sc_entry_show(panel->file, settings->own.file);
    sc_entry_show(panel->command, settings->own.command);
    gtk_entry_set_placeholder_text(GTK_ENTRY(panel->file), _("A temporary file"));
    gtk_entry_set_placeholder_text(GTK_ENTRY(panel->command),
                                   _("Command, such as ./game {export}"));
}

static void on_with_chosen(ScPlayPanel *panel)
{
    if (!sc_is_user_input(GTK_WIDGET(panel)))
        return;
    ScPlaySettings *settings = sc_playing_settings(panel->workspace);
    const ScPlayWith with = gtk_drop_down_get_selected(panel->with);
    /* The first command of one's own starts from the preset. */
    if (with == SC_PLAY_OWN && settings->own.command[0] == '\0')
        sc_play_settings_set_own(settings, sc_play_settings_command(settings));
    settings->with = with;
    sc_playing_keep_settings(panel->workspace);
}

static ScPlayCommand own_command(const ScPlayPanel *panel)
{
    return sc_playing_settings(panel->workspace)->own;
}

static void set_own_command(const ScPlayPanel *panel, ScPlayCommand command)
{
    sc_play_settings_set_own(sc_playing_settings(panel->workspace), command);
    sc_playing_keep_settings(panel->workspace);
}

static void on_format_chosen(ScPlayPanel *panel)
{
    if (!sc_is_user_input(GTK_WIDGET(panel)))
        return;
    ScPlayCommand own = own_command(panel);
    own.exporter = sc_exporters[gtk_drop_down_get_selected(panel->format)];
    set_own_command(panel, own);
}

static void on_typed(ScPlayPanel *panel, char *text, ScEntry *entry)
{
    ScPlayCommand own = own_command(panel);
    if (entry == panel->file)
        own.file = text;
    else
        own.command = text;
    set_own_command(panel, own);
}

/* It also moves up when the oldest lines are dropped, but then the height changes. */
static void on_scrolled(ScPlayPanel *panel, GtkAdjustment *scroll)
{
    const double value = gtk_adjustment_get_value(scroll);
    const double height = gtk_adjustment_get_upper(scroll);
    if (value + gtk_adjustment_get_page_size(scroll) >= height - 1)
        panel->follows = true;
    else if (value < panel->last_value && height == panel->last_height)
        panel->follows = false;
    panel->last_value = value;
    panel->last_height = height;
}

static void on_output_changed(ScPlayPanel *panel, GtkTextBuffer *log)
{
    panel->follows |= gtk_text_buffer_get_char_count(log) == 0;
    panel->last_height = -1;
    if (panel->follows)
        gtk_text_view_scroll_mark_onscreen(panel->output, panel->end);
}

static void sc_play_panel_class_init(ScPlayPanelClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "play-panel");
    SC_TEMPLATE_CHILDREN(klass, ScPlayPanel, with, own_form, format, file, command, advice, output);
    SC_TEMPLATE_CALLBACKS(klass, on_with_chosen, on_format_chosen, on_typed);
}

static void sc_play_panel_init(ScPlayPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
    const char *ways[SC_PLAY_WITH_COUNT + 1] = {0};
    for (ScPlayWith with = 0; with < SC_PLAY_WITH_COUNT; with++)
        ways[with] = sc_play_with_name(with);
    sc_drop_down_prepare(panel->with);
    sc_drop_down_set_texts(panel->with, ways);
    g_autoptr(GPtrArray) formats = g_ptr_array_new();
    for (guint i = 0; sc_exporters[i] != NULL; i++)
        g_ptr_array_add(formats, _(sc_exporters[i]->name));
    sc_drop_down_prepare(panel->format);
    sc_drop_down_show(panel->format, formats, 0);
    panel->follows = true;
    g_signal_connect_object(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(panel->output)),
                            "value-changed", G_CALLBACK(on_scrolled), panel, G_CONNECT_SWAPPED);
}

GtkWidget *sc_play_panel_new(ScWorkspace *workspace)
{
    ScPlayPanel *panel = g_object_new(sc_play_panel_get_type(), NULL);
    panel->workspace = workspace;
    GtkTextBuffer *log = sc_playing_log(workspace);
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(log, &end);
    panel->end = gtk_text_buffer_create_mark(log, NULL, &end, FALSE);
    gtk_text_view_set_buffer(panel->output, log);
    g_signal_connect_object(log, "changed", G_CALLBACK(on_output_changed), panel,
                            G_CONNECT_SWAPPED);
    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(workspace), "playing-changed");
    return GTK_WIDGET(panel);
}
