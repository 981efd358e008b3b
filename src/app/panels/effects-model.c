/* Which model the actor is: its file, its blades, its parts and its bone map. */
#include "app/files/chooser.h"
#include "app/files/models.h"
#include "app/panels/effects-section.h"
#include "app/widgets/refresh.h"
#include "model/effects/overrides.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

typedef struct {
    ScEffectsSection section;
    GtkWidget *built_in;
    GtkBox *changes; /* all that changes the character */
    GtkWidget *blades[SC_SIDE_COUNT];
    GtkWidget *parts, *shown, *part_bone, *detach;
    GtkWidget *roles[SC_ROLE_COUNT];
    int part;
    guint part_count; /* when last shown, so that a new part gets chosen */
} Model;

static ScCharacter *figure_of(const Model *model)
{
    return sc_actor_preview_character(model->section.actor_preview);
}

static bool is_part(const Model *model, int part)
{
    return part >= 0 && part < (int)figure_of(model)->parts->len;
}

static bool is_attached(const Model *model, int part)
{
    return is_part(model, part) &&
           part >= (int)sc_actor_preview_assets(model->section.actor_preview)->plain->parts->len;
}

static bool is_bone(const Model *model, int bone)
{
    return bone >= 0 && bone < (int)figure_of(model)->rig->bones->len;
}

/* Lists that start with "None" have everything one further on. */
static int chosen_or_none(GtkWidget *choice)
{
    return (int)sc_effects_chosen(choice) - 1;
}

static void show_parts(Model *model)
{
    const ScCharacter *character = figure_of(model);
    if (character->parts->len != model->part_count || !is_part(model, model->part))
        model->part = (int)character->parts->len - 1;
    model->part_count = character->parts->len;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < (int)character->parts->len; i++)
        g_ptr_array_add(names,
                        (gpointer)sc_text(sc_character_part(character, i)->mesh->record.name));
    sc_effects_choice_show(model->parts, names, model->part);
    g_ptr_array_insert(names, 0, _("None"));
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++)
        sc_effects_choice_show(model->blades[side], names, character->blades[side].part + 1);
}

static void show(ScEffectsSection *section)
{
    Model *model = (Model *)section;
    const ScCharacter *character = figure_of(model);
    show_parts(model);
    const ScPart *part = sc_character_part(character, model->part);
    const ScEffects *effects = sc_level_effects(sc_workspace_level(section->workspace));
    gtk_widget_set_sensitive(
        model->built_in,
        !sc_overrides_equal(effects, sc_effects_cast(sc_record_defaults(SC_KIND_EFFECTS))));
    gtk_widget_set_sensitive(GTK_WIDGET(model->changes),
                             sc_actor_preview_can_change_character(section->actor_preview));
    gtk_widget_set_sensitive(model->detach, is_attached(model, model->part));
    gtk_check_button_set_active(GTK_CHECK_BUTTON(model->shown), !part->hidden);
    gtk_widget_set_sensitive(model->part_bone, part->weights == NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < (int)character->rig->bones->len; i++)
        g_ptr_array_add(names, sc_rig_bone(character->rig, i)->name);
    sc_effects_choice_show(model->part_bone, names, part->bone);
    g_ptr_array_insert(names, 0, _("None"));
    for (ScBoneRole role = 0; role < SC_ROLE_COUNT; role++)
        sc_effects_choice_show(model->roles[role], names, character->map.bones[role] + 1);
}

static void load_chosen(ScWorkspace *workspace, const char *const *paths)
{
    sc_load_actor(workspace, paths[0]);
}

static void on_load(Model *model)
{
    sc_choose_file(model->section.workspace,
                   &(ScFileRequest){_("Load an Actor"), SC_FILES_SCENES, .chosen = load_chosen});
}

static void on_built_in(Model *model)
{
    sc_actor_preview_choose(model->section.actor_preview, NULL);
}

static void on_rebuild(Model *model)
{
    sc_rebuild_actor(model->section.workspace);
}

static void on_blade(Model *model, GtkWidget *choice)
{
    const ScSide side = choice == model->blades[SC_SIDE_LEFT] ? SC_SIDE_LEFT : SC_SIDE_RIGHT;
    const int part = chosen_or_none(choice);
    if (is_part(model, part) && sc_character_part(figure_of(model), part)->weights != NULL)
        sc_workspace_notify(model->section.workspace,
                            _("A blade has to be a part that is fixed to one bone"));
    else
        sc_character_set_blade(figure_of(model), side, is_part(model, part) ? part : SC_NO_PART);
    sc_actor_preview_commit_character(model->section.actor_preview, _("Choose a Blade"));
}

static void on_part(Model *model)
{
    model->part = (int)sc_effects_chosen(model->parts);
    sc_refresh_queue(GTK_WIDGET(model->section.box));
}

static void on_shown(Model *model)
{
    if (is_part(model, model->part))
        sc_character_part(figure_of(model), model->part)->hidden =
            !gtk_check_button_get_active(GTK_CHECK_BUTTON(model->shown));
    sc_actor_preview_commit_character(model->section.actor_preview, _("Show or Hide a Part"));
}

static void on_part_bone(Model *model)
{
    const int bone = (int)sc_effects_chosen(model->part_bone);
    if (is_part(model, model->part) && is_bone(model, bone))
        sc_character_move_part(figure_of(model), model->part, bone);
    sc_actor_preview_commit_character(model->section.actor_preview, _("Move a Part"));
}

static void on_role(Model *model, GtkWidget *choice)
{
    const int bone = chosen_or_none(choice);
    for (ScBoneRole role = 0; role < SC_ROLE_COUNT; role++) {
        if (model->roles[role] == choice)
            figure_of(model)->map.bones[role] = is_bone(model, bone) ? bone : SC_NO_BONE;
    }
    sc_actor_preview_commit_character(model->section.actor_preview, _("Choose a Bone"));
}

static void attach_chosen(ScWorkspace *workspace, const char *const *paths)
{
    sc_attach_file(workspace, paths[0]);
}

static void on_attach_file(Model *model)
{
    sc_choose_file(model->section.workspace,
                   &(ScFileRequest){_("Attach a Mesh"), SC_FILES_SCENES, .chosen = attach_chosen});
}

static void on_attach_selected(Model *model)
{
    ScWorkspace *workspace = model->section.workspace;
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

static void on_detach(Model *model)
{
    if (is_attached(model, model->part))
        sc_character_remove_part(figure_of(model), model->part);
    sc_actor_preview_commit_character(model->section.actor_preview, _("Detach from the Actor"));
}

static void add_choice(Model *model, GtkBox *box, GtkWidget **choice, const char *name,
                       const char *label, const char *tooltip, GCallback handler)
{
    *choice = sc_effects_choice(&model->section, name, label, tooltip, handler);
    gtk_box_append(box, sc_labelled_new(label, *choice));
}

static void add_parts(Model *model)
{
    ScEffectsSection *section = &model->section;
    add_choice(model, model->changes, &model->blades[SC_SIDE_RIGHT], "right-blade",
               _("Right blade"), _("The part that leaves the right hand’s trail"),
               G_CALLBACK(on_blade));
    add_choice(model, model->changes, &model->blades[SC_SIDE_LEFT], "left-blade", _("Left blade"),
               _("The part that leaves the left hand’s trail"), G_CALLBACK(on_blade));
    add_choice(model, model->changes, &model->parts, "part", _("Part"),
               _("The part that the next two rows change"), G_CALLBACK(on_part));
    add_choice(model, model->changes, &model->part_bone, "part-bone", _("Fixed to"),
               _("The bone that carries the part"), G_CALLBACK(on_part_bone));
    model->shown = sc_effects_check(section, "part-shown", NULL, NULL, G_CALLBACK(on_shown));
    model->detach = sc_effects_button(section, "detach", _("Detach"),
                                      _("Remove a part that was attached"), G_CALLBACK(on_detach));
    sc_describe(model->shown, _("Shown"), _("Draw the part"));
    gtk_box_append(model->changes,
                   sc_labelled_new(_("Shown"), sc_effects_row(model->shown, model->detach, NULL)));
    GtkWidget *file =
        sc_effects_button(section, "attach-file", _("Attach File…"),
                          _("Add a part in the right hand, from where it can go to any bone"),
                          G_CALLBACK(on_attach_file));
    GtkWidget *selected = sc_effects_button(
        section, "attach-selected", _("Attach Selected"),
        _("Add the mesh of the selected tile or object as a part"), G_CALLBACK(on_attach_selected));
    gtk_box_append(model->changes, sc_effects_row(file, selected, NULL));
}

GtkWidget *sc_model_section_new(ScWorkspace *workspace)
{
    ScEffectsSection *section = sc_effects_section_new(workspace, sizeof(Model), show);
    Model *model = (Model *)section;
    GtkWidget *load = sc_effects_button(section, "load-actor", _("Load…"),
                                        _("A skinned model with its clips"), G_CALLBACK(on_load));
    model->built_in =
        sc_effects_button(section, "built-in", _("Built-in"), _("Back to the knight as it comes"),
                          G_CALLBACK(on_built_in));
    GtkWidget *rebuild = sc_effects_button(
        section, "rebuild", _("Rebuild"),
        _("Read the model and what is attached from their files again"), G_CALLBACK(on_rebuild));
    gtk_box_append(section->box, sc_heading_new(_("Model")));
    gtk_box_append(section->box, sc_effects_row(load, model->built_in, rebuild, NULL));
    model->changes = GTK_BOX(sc_column_new());
    gtk_box_append(section->box, GTK_WIDGET(model->changes));
    add_parts(model);

    GtkBox *roles = GTK_BOX(sc_column_new());
    for (ScBoneRole role = 0; role < SC_ROLE_COUNT; role++)
        add_choice(model, roles, &model->roles[role], "role", sc_role_label(role),
                   _("The model’s bone that poses move as this one"), G_CALLBACK(on_role));
    gtk_box_append(model->changes,
                   g_object_new(GTK_TYPE_EXPANDER, "label", _("Bones"), "name", "bones",
                                "tooltip-text", _("Which of the model’s bones is which"), "child",
                                roles, NULL));
    return GTK_WIDGET(section->box);
}
