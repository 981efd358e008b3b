#include "app/panels/level.h"

#include "app/application/preferences.h"
#include "app/fields/field-group.h"
#include "app/panels/level-extent.h"
#include "app/panels/level-flags.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "editor/edits/level-settings.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScLevelPanel, sc_level_panel, SC, LEVEL_PANEL, AdwBin)

struct _ScLevelPanel {
    AdwBin parent;
    ScSubject *settings;
    GtkLabel *base, *profile;
    GtkMenuButton *chapters;
    AdwBin *extent, *flags;
    GtkWidget *palette, *max_light;
};

G_DEFINE_FINAL_TYPE(ScLevelPanel, sc_level_panel, ADW_TYPE_BIN)

static void finalize(GObject *object)
{
    g_object_unref(SC_LEVEL_PANEL(object)->settings);
    G_OBJECT_CLASS(sc_level_panel_parent_class)->finalize(object);
}

static void set_chapter(GtkWidget *widget, const char *action, GVariant *chapter)
{
    sc_subject_set(SC_LEVEL_PANEL(widget)->settings, "chapter", 0,
                   (ScValue){.text = g_variant_get_string(chapter, NULL)});
}

static void append_profile_chapters(GMenu *menu, const ScProfile *profile)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_autofree const char **chapters =
        profile->chapters != NULL ? g_variant_get_strv(profile->chapters, NULL) : NULL;
    for (size_t i = 0; chapters != NULL && chapters[i] != NULL; i++)
        sc_menu_append_text(section, chapters[i], "level.chapter", chapters[i]);
    g_menu_append_section(menu, _("In the game profile"), G_MENU_MODEL(section));
}

static void append_recent_chapters(GMenu *menu, const char *own_path)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_auto(GStrv) paths = sc_recent_levels();
    for (size_t i = 0; paths[i] != NULL; i++) {
        g_autofree char *chapter = sc_level_peek_chapter(paths[i]);
        if (sc_text(chapter)[0] == '\0' || g_strcmp0(paths[i], own_path) == 0)
            continue;
        g_autofree char *level = sc_path_stem(paths[i]);
        /* Translators: a chapter, and a level that belongs to it. */
        g_autofree char *label = g_strdup_printf(_("%s (%s)"), chapter, level);
        sc_menu_append_text(section, label, "level.chapter", chapter);
    }
    g_menu_append_section(menu, _("Used by recent levels"), G_MENU_MODEL(section));
}

static void list_chapters(GtkMenuButton *button, gpointer workspace)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) none = g_menu_new();
    sc_menu_append_text(none, _("No Chapter"), "level.chapter", "");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(none));
    append_profile_chapters(menu, sc_level_profile(sc_workspace_level(workspace)));
    append_recent_chapters(menu, sc_document_path(sc_workspace_document(SC_WORKSPACE(workspace))));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void refresh(GtkWidget *widget)
{
    const ScLevelPanel *panel = SC_LEVEL_PANEL(widget);
    const ScLevel *level = sc_workspace_level(sc_subject_workspace(panel->settings));
    const char *base = sc_text(sc_level_settings(level)->base_level);
    const char *profile = sc_text(sc_level_profile(level)->record.name);
    gtk_label_set_text(panel->base, base[0] != '\0' ? base : _("None"));
    gtk_label_set_text(panel->profile, profile[0] != '\0' ? profile : _("Built in"));
}

static void sc_level_panel_class_init(ScLevelPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "level.chapter", "s", set_chapter);
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    sc_template_set(GTK_WIDGET_CLASS(klass), "level-panel");
    SC_TEMPLATE_CHILDREN(klass, ScLevelPanel, chapters, base, extent, profile, flags, palette,
                         max_light);
}

static void sc_level_panel_init(ScLevelPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
}

GtkWidget *sc_level_panel_new(ScWorkspace *workspace)
{
    ScLevelPanel *panel = g_object_new(sc_level_panel_get_type(), NULL);
    panel->settings = sc_subject_new_single(workspace, SC_KIND_SETTINGS);
    g_autoptr(ScSubject) palette = sc_subject_new_single(workspace, SC_KIND_PALETTE);
    sc_field_groups_fill(panel->palette, palette);
    g_autoptr(ScSubject) profile = sc_subject_new_single(workspace, SC_KIND_PROFILE);
    sc_field_groups_fill(panel->max_light, profile);
    sc_field_groups_fill(GTK_WIDGET(panel), panel->settings);
    adw_bin_set_child(panel->extent, sc_extent_section_new(workspace));
    adw_bin_set_child(panel->flags, sc_flags_section_new(workspace));
    gtk_menu_button_set_create_popup_func(panel->chapters, list_chapters, workspace, NULL);
    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(panel->settings), "changed");
    return GTK_WIDGET(panel);
}
