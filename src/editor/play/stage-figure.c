/* The stage's figure, which follows the level's effects and is changed by editing them. */
#include "editor/play/stage-private.h"
#include "model/effects/knight.h"
#include "model/effects/outfit.h"

#include <glib/gi18n.h>

static const ScEffects *effects_of(const ScStage *stage)
{
    return sc_level_effects(sc_document_level(stage->document));
}

static void take_over(ScStage *stage, ScWardrobe *wardrobe)
{
    g_clear_pointer(&stage->wardrobe, sc_wardrobe_free);
    g_clear_pointer(&stage->worn, sc_effects_unref);
    stage->wardrobe = wardrobe;
}

void sc_stage_follow_level(ScStage *stage, bool afresh)
{
    const ScEffects *effects = effects_of(stage);
    if (afresh || g_strcmp0(stage->wardrobe->model, effects->model) != 0)
        take_over(stage, sc_wardrobe_new(NULL, NULL));
    if (stage->worn != NULL && sc_outfit_equal(stage->worn, effects))
        return;
    g_clear_pointer(&stage->worn, sc_effects_unref);
    if (sc_stage_is_dressed(stage)) {
        sc_wardrobe_dress(stage->wardrobe, sc_document_level(stage->document));
        stage->worn = (ScEffects *)sc_record_ref(&effects->record);
    }
    sc_stage_figure_changed(stage);
}

void sc_stage_revert_figure(ScStage *stage)
{
    g_clear_pointer(&stage->worn, sc_effects_unref);
    sc_stage_follow_level(stage, false);
}

/* The overrides are applied again even if the edit changes nothing or is refused. */
static void apply(ScStage *stage, ScEdit *edit)
{
    g_clear_pointer(&stage->worn, sc_effects_unref);
    sc_document_apply(stage->document, edit, NULL);
    sc_stage_follow_level(stage, false);
}

void sc_stage_choose(ScStage *stage, ScWardrobe *wardrobe)
{
    take_over(stage, wardrobe != NULL ? wardrobe : sc_wardrobe_new(NULL, NULL));
    if (wardrobe != NULL && g_strcmp0(wardrobe->model, effects_of(stage)->model) == 0) {
        sc_stage_follow_level(stage, false);
        return;
    }
    ScEdit *edit = sc_document_edit(stage->document, _("Choose the Actor"));
    sc_outfit_start(SC_EDIT(ScEffects, edit, effects_of(stage)), stage->wardrobe->model);
    apply(stage, edit);
}

const ScWardrobe *sc_stage_wardrobe(const ScStage *stage)
{
    return stage->wardrobe;
}

bool sc_stage_is_dressed(const ScStage *stage)
{
    return sc_wardrobe_suits(stage->wardrobe, effects_of(stage));
}

bool sc_stage_can_change_figure(const ScStage *stage)
{
    return sc_stage_is_dressed(stage) && stage->wardrobe->failure == NULL;
}

ScFigure *sc_stage_figure(const ScStage *stage)
{
    return stage->wardrobe->figure;
}

void sc_stage_figure_changed(ScStage *stage)
{
    if (stage->knight == NULL && !sc_bone_map_check(&sc_stage_figure(stage)->map, NULL))
        stage->knight = sc_knight_new();
    stage->figure_changed = true;
    /* A walker may hold the figure, and cannot follow a change to it. */
    ScStageOptions options = stage->options;
    options.walking = false;
    sc_stage_set_options(stage, options);
}

void sc_stage_keep_figure(ScStage *stage, const char *name)
{
    ScEdit *edit = sc_document_edit(stage->document, name);
    if (sc_stage_can_change_figure(stage))
        sc_outfit_note(sc_stage_figure(stage), stage->wardrobe->plain,
                       SC_EDIT(ScEffects, edit, effects_of(stage)));
    apply(stage, edit);
}

void sc_stage_attach_mesh(ScStage *stage, const ScMesh *mesh)
{
    ScFigure *figure = sc_stage_figure(stage);
    const ScLevel *level = sc_document_level(stage->document);
    sc_figure_offer_blade(figure, sc_figure_attach(figure, mesh, level, sc_figure_grip(figure), 1));
    sc_stage_keep_figure(stage, _("Attach to the Actor"));
}

void sc_stage_attach_piece(ScStage *stage, ScLevel *piece, const char *path)
{
    ScFigure *figure = sc_stage_figure(stage);
    g_hash_table_insert(stage->wardrobe->pieces, g_strdup(path), piece);
    sc_figure_offer_blade(figure,
                          sc_figure_attach_piece(figure, piece, path, sc_figure_grip(figure)));
    sc_stage_keep_figure(stage, _("Attach to the Actor"));
}

ScFigure *sc_stage_performer(const ScStage *stage)
{
    ScFigure *figure = sc_stage_figure(stage);
    return sc_bone_map_check(&figure->map, NULL) ? figure : stage->knight;
}

char *sc_stage_summary(const ScStage *stage)
{
    const ScFigure *figure = sc_stage_figure(stage);
    const ScEffects *effects = effects_of(stage);
    g_autofree char *name = effects->model != NULL ? g_filename_display_basename(effects->model)
                                                   : g_strdup(_("Knight"));
    if (!sc_stage_is_dressed(stage))
        return g_strdup_printf(_("%s: not loaded yet"), name);
    g_autofree char *trouble = sc_wardrobe_trouble(stage->wardrobe);
    if (stage->wardrobe->failure != NULL)
        return g_steal_pointer(&trouble);
    g_autoptr(GError) error = NULL;
    if (!sc_bone_map_check(&figure->map, &error))
        return g_strdup_printf(_("%s: %s. The built-in knight stands in until they are chosen "
                                 "under Bones."),
                               name, error->message);
    g_autofree char *built =
        g_strdup_printf(_("%s: bones %u, parts %u, particles %d"), name, figure->rig->bones->len,
                        figure->parts->len, effects->cloak.worn ? SC_CLOTH_PARTICLES : 0);
    return g_strjoin("\n", built, trouble, NULL);
}
