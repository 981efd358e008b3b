/* The previewed character, which follows the level's effects and is changed by editing them. */
#include "editor/play/actor-preview-private.h"
#include "model/effects/knight.h"
#include "model/effects/overrides.h"

#include <glib/gi18n.h>

static const ScEffects *effects_of(const ScActorPreview *actor_preview)
{
    return sc_level_effects(sc_document_level(actor_preview->document));
}

static void take_over(ScActorPreview *actor_preview, ScActorAssets *assets)
{
    g_clear_pointer(&actor_preview->assets, sc_actor_assets_free);
    g_clear_pointer(&actor_preview->worn, sc_effects_unref);
    actor_preview->assets = assets;
}

void sc_actor_preview_follow_level(ScActorPreview *actor_preview, bool afresh)
{
    const ScEffects *effects = effects_of(actor_preview);
    if (afresh || g_strcmp0(actor_preview->assets->model, effects->model) != 0)
        take_over(actor_preview, sc_actor_assets_new(NULL, NULL));
    if (actor_preview->worn != NULL && sc_overrides_equal(actor_preview->worn, effects))
        return;
    g_clear_pointer(&actor_preview->worn, sc_effects_unref);
    if (sc_actor_preview_is_loaded(actor_preview)) {
        sc_actor_assets_apply_overrides(actor_preview->assets,
                                        sc_document_level(actor_preview->document));
        actor_preview->worn = (ScEffects *)sc_record_ref(&effects->record);
    }
    sc_actor_preview_character_changed(actor_preview);
}

void sc_actor_preview_revert_character(ScActorPreview *actor_preview)
{
    g_clear_pointer(&actor_preview->worn, sc_effects_unref);
    sc_actor_preview_follow_level(actor_preview, false);
}

/* The overrides are applied again even if the edit changes nothing or is refused. */
static void apply(ScActorPreview *actor_preview, ScEdit *edit)
{
    g_clear_pointer(&actor_preview->worn, sc_effects_unref);
    sc_document_apply(actor_preview->document, edit, NULL);
    sc_actor_preview_follow_level(actor_preview, false);
}

void sc_actor_preview_choose(ScActorPreview *actor_preview, ScActorAssets *assets)
{
    take_over(actor_preview, assets != NULL ? assets : sc_actor_assets_new(NULL, NULL));
    if (assets != NULL && g_strcmp0(assets->model, effects_of(actor_preview)->model) == 0) {
        sc_actor_preview_follow_level(actor_preview, false);
        return;
    }
    ScEdit *edit = sc_document_edit(actor_preview->document, _("Choose the Actor"));
    sc_overrides_reset(SC_EDIT(ScEffects, edit, effects_of(actor_preview)),
                       actor_preview->assets->model);
    apply(actor_preview, edit);
}

const ScActorAssets *sc_actor_preview_assets(const ScActorPreview *actor_preview)
{
    return actor_preview->assets;
}

bool sc_actor_preview_is_loaded(const ScActorPreview *actor_preview)
{
    return sc_actor_assets_are_loaded(actor_preview->assets, effects_of(actor_preview));
}

bool sc_actor_preview_can_change_character(const ScActorPreview *actor_preview)
{
    return sc_actor_preview_is_loaded(actor_preview) && actor_preview->assets->failure == NULL;
}

ScCharacter *sc_actor_preview_character(const ScActorPreview *actor_preview)
{
    return actor_preview->assets->character;
}

void sc_actor_preview_character_changed(ScActorPreview *actor_preview)
{
    if (actor_preview->knight == NULL &&
        !sc_bone_map_check(&sc_actor_preview_character(actor_preview)->map, NULL))
        actor_preview->knight = sc_knight_new();
    actor_preview->character_changed = true;
    /* A walker may hold the character, and cannot follow a change to it. */
    ScActorPreviewOptions options = actor_preview->options;
    options.walking = false;
    sc_actor_preview_set_options(actor_preview, options);
}

void sc_actor_preview_commit_character(ScActorPreview *actor_preview, const char *name)
{
    ScEdit *edit = sc_document_edit(actor_preview->document, name);
    if (sc_actor_preview_can_change_character(actor_preview))
        sc_overrides_store(sc_actor_preview_character(actor_preview), actor_preview->assets->plain,
                           SC_EDIT(ScEffects, edit, effects_of(actor_preview)));
    apply(actor_preview, edit);
}

void sc_actor_preview_attach_mesh(ScActorPreview *actor_preview, const ScMesh *mesh)
{
    ScCharacter *character = sc_actor_preview_character(actor_preview);
    const ScLevel *level = sc_document_level(actor_preview->document);
    sc_character_offer_blade(
        character, sc_character_attach(character, mesh, level, sc_character_grip(character), 1));
    sc_actor_preview_commit_character(actor_preview, _("Attach to the Actor"));
}

void sc_actor_preview_attach_piece(ScActorPreview *actor_preview, ScLevel *piece, const char *path)
{
    ScCharacter *character = sc_actor_preview_character(actor_preview);
    g_hash_table_insert(actor_preview->assets->pieces, g_strdup(path), piece);
    sc_character_offer_blade(
        character, sc_character_attach_piece(character, piece, path, sc_character_grip(character)));
    sc_actor_preview_commit_character(actor_preview, _("Attach to the Actor"));
}

ScCharacter *sc_actor_preview_shown_character(const ScActorPreview *actor_preview)
{
    ScCharacter *character = sc_actor_preview_character(actor_preview);
    return sc_bone_map_check(&character->map, NULL) ? character : actor_preview->knight;
}

char *sc_actor_preview_summary(const ScActorPreview *actor_preview)
{
    const ScCharacter *character = sc_actor_preview_character(actor_preview);
    const ScEffects *effects = effects_of(actor_preview);
    g_autofree char *name = effects->model != NULL ? g_filename_display_basename(effects->model)
                                                   : g_strdup(_("Knight"));
    if (!sc_actor_preview_is_loaded(actor_preview))
        return g_strdup_printf(_("%s: not loaded yet"), name);
    g_autofree char *trouble = sc_actor_assets_describe_errors(actor_preview->assets);
    if (actor_preview->assets->failure != NULL)
        return g_steal_pointer(&trouble);
    g_autoptr(GError) error = NULL;
    if (!sc_bone_map_check(&character->map, &error))
        return g_strdup_printf(_("%s: %s. The built-in knight stands in until they are chosen "
                                 "under Bones."),
                               name, error->message);
    g_autofree char *built =
        g_strdup_printf(_("%s: bones %u, parts %u, particles %d"), name, character->rig->bones->len,
                        character->parts->len, effects->cloak.worn ? SC_CLOTH_PARTICLES : 0);
    return g_strjoin("\n", built, trouble, NULL);
}
