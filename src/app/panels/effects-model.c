#include "app/panels/effects-model.h"

#include "app/files/chooser.h"
#include "app/files/models.h"
#include "app/widgets/form-row.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "model/effects/overrides.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScModelSection, sc_model_section, SC, MODEL_SECTION, GtkBox)

struct _ScModelSection {
    GtkBox parent;
    ScWorkspace *workspace;
    ScActorPreview *actor_preview;
    GtkWidget *built_in, *shown, *detach;
    GtkBox *changes; /* all that changes the character */
    GtkBox *role_rows;
    GtkDropDown *blades[SC_SIDE_COUNT], *roles[SC_ROLE_COUNT], *parts, *part_bone;
    int part;
    guint part_count; /* when last shown, so that a new part gets chosen */
};

G_DEFINE_FINAL_TYPE(ScModelSection, sc_model_section, GTK_TYPE_BOX)

static ScCharacter *character_of(const ScModelSection *section)
{
    return sc_actor_preview_character(section->actor_preview);
}

static bool is_part(const ScModelSection *section, int part)
{
    return part >= 0 && part < (int)character_of(section)->parts->len;
}

static bool is_attached(const ScModelSection *section, int part)
{
    return is_part(section, part) &&
           part >= (int)sc_actor_preview_assets(section->actor_preview)->plain->parts->len;
}

static bool is_bone(const ScModelSection *section, int bone)
{
    return bone >= 0 && bone < (int)character_of(section)->rig->bones->len;
}

/* Lists that start with "None" have everything one further on. */
static int chosen_or_none(GtkDropDown *choice)
{
    return (int)gtk_drop_down_get_selected(choice) - 1;
}

static void show_parts(ScModelSection *section)
{
    const ScCharacter *character = character_of(section);
    if (character->parts->len != section->part_count || !is_part(section, section->part))
        section->part = (int)character->parts->len - 1;
    section->part_count = character->parts->len;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < (int)character->parts->len; i++)
        g_ptr_array_add(names,
                        (gpointer)sc_text(sc_character_part(character, i)->mesh->record.name));
    sc_drop_down_show(section->parts, names, section->part);
    g_ptr_array_insert(names, 0, _("None"));
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++)
        sc_drop_down_show(section->blades[side], names, character->blades[side].part + 1);
}

static void refresh(GtkWidget *widget)
{
    ScModelSection *section = SC_MODEL_SECTION(widget);
    const ScCharacter *character = character_of(section);
    show_parts(section);
    const ScPart *part = sc_character_part(character, section->part);
    const ScEffects *effects = sc_level_effects(sc_workspace_level(section->workspace));
    gtk_widget_set_sensitive(
        section->built_in,
        !sc_overrides_equal(effects, sc_effects_cast(sc_record_defaults(SC_KIND_EFFECTS))));
    gtk_widget_set_sensitive(GTK_WIDGET(section->changes),
                             sc_actor_preview_can_change_character(section->actor_preview));
    gtk_widget_set_sensitive(section->detach, is_attached(section, section->part));
    gtk_check_button_set_active(GTK_CHECK_BUTTON(section->shown), !part->hidden);
    gtk_widget_set_sensitive(GTK_WIDGET(section->part_bone), part->weights == NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < (int)character->rig->bones->len; i++)
        g_ptr_array_add(names, sc_rig_bone(character->rig, i)->name);
    sc_drop_down_show(section->part_bone, names, part->bone);
    g_ptr_array_insert(names, 0, _("None"));
    for (ScBoneRole role = 0; role < SC_ROLE_COUNT; role++)
        sc_drop_down_show(section->roles[role], names, character->map.bones[role] + 1);
}

static void load_chosen(ScWorkspace *workspace, const char *const *paths)
{
    sc_load_actor(workspace, paths[0]);
}

static void on_load(ScModelSection *section)
{
    sc_choose_file(section->workspace,
                   &(ScFileRequest){_("Load an Actor"), SC_FILES_SCENES, .chosen = load_chosen});
}

static void on_built_in(ScModelSection *section)
{
    sc_actor_preview_choose(section->actor_preview, NULL);
}

static void on_rebuild(ScModelSection *section)
{
    sc_rebuild_actor(section->workspace);
}

static void on_blade(ScModelSection *section, GParamSpec *spec, GtkDropDown *choice)
{
    if (!sc_is_user_input(GTK_WIDGET(section)))
        return;
    const ScSide side = choice == section->blades[SC_SIDE_LEFT] ? SC_SIDE_LEFT : SC_SIDE_RIGHT;
    const int part = chosen_or_none(choice);
    if (is_part(section, part) && sc_character_part(character_of(section), part)->weights != NULL)
        sc_workspace_notify(section->workspace,
                            _("A blade has to be a part that is fixed to one bone"));
    else
        sc_character_set_blade(character_of(section), side,
                               is_part(section, part) ? part : SC_NO_PART);
    sc_actor_preview_commit_character(section->actor_preview, _("Choose a Blade"));
}

static void on_part(ScModelSection *section)
{
    if (!sc_is_user_input(GTK_WIDGET(section)))
        return;
    section->part = (int)gtk_drop_down_get_selected(section->parts);
    sc_refresh_queue(GTK_WIDGET(section));
}

static void on_shown(ScModelSection *section)
{
    if (!sc_is_user_input(GTK_WIDGET(section)))
        return;
    if (is_part(section, section->part))
        sc_character_part(character_of(section), section->part)->hidden =
            !gtk_check_button_get_active(GTK_CHECK_BUTTON(section->shown));
    sc_actor_preview_commit_character(section->actor_preview, _("Show or Hide a Part"));
}

static void on_part_bone(ScModelSection *section)
{
    if (!sc_is_user_input(GTK_WIDGET(section)))
        return;
    const int bone = (int)gtk_drop_down_get_selected(section->part_bone);
    if (is_part(section, section->part) && is_bone(section, bone))
        sc_character_move_part(character_of(section), section->part, bone);
    sc_actor_preview_commit_character(section->actor_preview, _("Move a Part"));
}

static void on_role(ScModelSection *section, GParamSpec *spec, GtkDropDown *choice)
{
    if (!sc_is_user_input(GTK_WIDGET(section)))
        return;
    const int bone = chosen_or_none(choice);
    for (ScBoneRole role = 0; role < SC_ROLE_COUNT; role++) {
        if (section->roles[role] == choice)
            character_of(section)->map.bones[role] = is_bone(section, bone) ? bone : SC_NO_BONE;
    }
    sc_actor_preview_commit_character(section->actor_preview, _("Choose a Bone"));
}

static void attach_chosen(ScWorkspace *workspace, const char *const *paths)
{
    sc_attach_file(workspace, paths[0]);
}

static void on_attach_file(ScModelSection *section)
{
    sc_choose_file(section->workspace,
                   &(ScFileRequest){_("Attach a Mesh"), SC_FILES_SCENES, .chosen = attach_chosen});
}

static void on_attach_selected(ScModelSection *section)
{
    ScWorkspace *workspace = section->workspace;
    const ScLevel *level = sc_workspace_level(workspace);
    const ScSelection *selection = sc_workspace_selection(workspace);
    const ScMesh *mesh =
        sc_selection_count(selection) == 1
            ? sc_level_mesh_of(level, sc_level_find(level, sc_selection_keys(selection)[0]))
            : NULL;
    /* A brush's mesh is not among the level's, and could not be found again. */
    if (mesh != NULL && sc_selection_keys(selection)[0].kind != SC_KIND_BRUSH)
        sc_actor_preview_attach_mesh(sc_workspace_actor_preview(workspace), mesh);
    else
        sc_workspace_notify(workspace, _("Select one tile or object, whose mesh is attached"));
}

static void on_detach(ScModelSection *section)
{
    if (is_attached(section, section->part))
        sc_character_remove_part(character_of(section), section->part);
    sc_actor_preview_commit_character(section->actor_preview, _("Detach from the Actor"));
}

static void sc_model_section_class_init(ScModelSectionClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "effects-model");
    SC_TEMPLATE_CHILDREN(klass, ScModelSection, built_in, changes, blades[SC_SIDE_RIGHT],
                         blades[SC_SIDE_LEFT], parts, part_bone, shown, detach, role_rows);
    SC_TEMPLATE_CALLBACKS(klass, on_load, on_built_in, on_rebuild, on_blade, on_part, on_part_bone,
                          on_shown, on_detach, on_attach_file, on_attach_selected);
}

static void sc_model_section_init(ScModelSection *section)
{
    sc_template_init(GTK_WIDGET(section));
    for (ScBoneRole role = 0; role < SC_ROLE_COUNT; role++) {
        GtkWidget *choice = g_object_new(GTK_TYPE_DROP_DOWN, "name", "role", NULL);
        section->roles[role] = GTK_DROP_DOWN(choice);
        sc_drop_down_prepare(section->roles[role]);
        sc_describe(choice, sc_role_label(role), _("The model’s bone that poses move as this one"));
        g_signal_connect_swapped(choice, "notify::selected", G_CALLBACK(on_role), section);
        gtk_box_append(section->role_rows, sc_form_row_new(sc_role_label(role), choice));
    }
}

GtkWidget *sc_model_section_new(ScWorkspace *workspace)
{
    ScModelSection *section = g_object_new(sc_model_section_get_type(), NULL);
    section->workspace = workspace;
    section->actor_preview = sc_workspace_actor_preview(workspace);
    sc_refresh_with(GTK_WIDGET(section), refresh);
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(section->actor_preview), "changed");
    return GTK_WIDGET(section);
}
