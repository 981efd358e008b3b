#include "editor/edits/reload-lighting.h"

#include "editor/edits/parts.h"
#include "model/level/level-query.h"

static const ScImportRecord *import_of(const ScLevel *fresh)
{
    return sc_import_record_cast(sc_level_at(fresh, SC_KIND_IMPORT, 0));
}

static ScRecord *bake_base(const ScImportRecord *import)
{
    const char *text = NULL;
    return import->parts != NULL && g_variant_lookup(import->parts, SC_BAKE_PART, "&s", &text)
               ? sc_base_parse(SC_KIND_BAKE, text)
               : NULL;
}

static char *own_digest(const ScImportRecord *import)
{
    g_autoptr(GHashTable) files = sc_import_record_files(import);
    return g_strdup(g_hash_table_lookup(files, sc_text(import->source)));
}

bool sc_reload_keeps_lights(const ScImportRecord *import, const ScLevel *fresh)
{
    g_autoptr(ScRecord) base = bake_base(import);
    g_autofree char *then = own_digest(import);
    g_autofree char *now = own_digest(import_of(fresh));
    return sc_import_record_is_map(import) && base == NULL && g_strcmp0(then, now) == 0;
}

static void add_bases(GVariantBuilder *bases, GVariant *parts, bool of_light)
{
    g_autofree char *prefix = g_strconcat(sc_light_type.key, " ", NULL);
    for (size_t i = 0; parts != NULL && i < g_variant_n_children(parts); i++) {
        const char *part = NULL;
        const char *text = NULL;
        g_variant_get_child(parts, i, "{&s&s}", &part, &text);
        if ((g_str_has_prefix(part, prefix) || g_str_equal(part, SC_BAKE_PART)) == of_light)
            g_variant_builder_add(bases, "{ss}", part, text);
    }
}

static void keep_light_bases(ScEdit *edit, const ScImportRecord *import)
{
    ScImportRecord *changed = SC_EDIT(ScImportRecord, edit, import);
    GVariantBuilder bases = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    add_bases(&bases, changed->parts, false);
    add_bases(&bases, import->parts, true);
    g_clear_pointer(&changed->parts, g_variant_unref);
    changed->parts = g_variant_ref_sink(g_variant_builder_end(&bases));
}

static void keep_ambient(ScEdit *edit, const ScImportRecord *import)
{
    for (ScWalk walk = sc_level_walk(sc_edit_level(edit), SC_KIND_BIT(SC_KIND_ZONE));
         sc_walk_next(&walk);) {
        if (walk.record->import == import->record.id &&
            sc_edit_find(edit, sc_record_key(walk.record)) != NULL)
            SC_EDIT(ScZone, edit, walk.record)->ambient = sc_zone_cast(walk.record)->ambient;
    }
}

/* A map that was added to other scenes did not bring its settings. */
static bool is_only_scene(const ScLevel *level, const ScImportRecord *import)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_IMPORT)); sc_walk_next(&walk);) {
        if (walk.record != &import->record && !sc_import_record_cast(walk.record)->piece)
            return false;
    }
    return true;
}

void sc_reload_lighting(ScEdit *edit, const ScImportRecord *import, const ScLevel *fresh)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(ScRecord) base = bake_base(import);
    if (base != NULL && is_only_scene(level, import))
        sc_part_merge(sc_edit_change(edit, &sc_level_bake(level)->record), base,
                      &sc_level_bake(fresh)->record);
    if (base != NULL || !sc_import_record_is_map(import))
        return;
    keep_ambient(edit, import);
    if (sc_reload_keeps_lights(import, fresh))
        keep_light_bases(edit, import);
    else if (sc_level_sun(fresh) != NULL && sc_level_sun(level) != NULL &&
             !sc_level_sun(level)->baked)
        /* The bake's own sun and sky stand for the map's already. */
        SC_EDIT(ScBakeSettings, edit, sc_level_bake(level))->directional_lights = false;
}
