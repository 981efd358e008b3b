#include "model/effects/overrides.h"

#include <string.h>

static const char *bone_name(const ScCharacter *character, int bone)
{
    return bone != SC_NO_BONE ? sc_rig_bone(character->rig, bone)->name : "";
}

static int bone_named(const ScCharacter *character, const char *name, GPtrArray *missing)
{
    if (name[0] == '\0')
        return SC_NO_BONE;
    for (int bone = 0; bone < (int)character->rig->bones->len; bone++) {
        if (g_str_equal(bone_name(character, bone), name))
            return bone;
    }
    g_ptr_array_add(missing, g_strdup(name));
    return SC_NO_BONE;
}

static const char *part_name(const ScCharacter *character, int part)
{
    return sc_text(sc_character_part(character, part)->mesh->record.name);
}

/* How many of the parts before it have its name. */
static int namesakes_before(const ScCharacter *character, int part)
{
    int count = 0;
    for (int i = 0; i < part; i++)
        count += g_str_equal(part_name(character, i), part_name(character, part));
    return count;
}

static int own_part(const ScCharacter *plain, const ScActorPart *entry)
{
    int namesakes = 0;
    for (int part = 0; part < (int)plain->parts->len; part++) {
        if (g_str_equal(part_name(plain, part), sc_text(entry->record.name)) &&
            namesakes++ == entry->namesake)
            return part;
    }
    return SC_NO_PART;
}

static int attach(ScCharacter *character, const ScActorPart *entry, const ScLevel *level,
                  GHashTable *pieces)
{
    const int grip = sc_character_grip(character);
    if (entry->source != NULL) {
        const ScLevel *piece = g_hash_table_lookup(pieces, entry->source);
        return piece != NULL ? sc_character_attach_piece(character, piece, entry->source, grip)
                             : SC_NO_PART;
    }
    /* The id of a mesh that was removed may have gone to another. */
    const ScMesh *mesh = sc_mesh_cast(sc_level_find(level, (ScKey){SC_KIND_MESH, entry->mesh}));
    return mesh != NULL && g_str_equal(sc_text(mesh->record.name), sc_text(entry->record.name))
               ? sc_character_attach(character, mesh, level, grip, 1)
               : SC_NO_PART;
}

static ScSide side_of(ScActorBlade blade)
{
    return blade == SC_BLADE_LEFT ? SC_SIDE_LEFT : SC_SIDE_RIGHT;
}

static ScActorBlade blade_of(const ScCharacter *character, int part)
{
    if (character->blades[SC_SIDE_RIGHT].part == part)
        return SC_BLADE_RIGHT;
    return character->blades[SC_SIDE_LEFT].part == part ? SC_BLADE_LEFT : SC_BLADE_NONE;
}

static void wear_part(ScCharacter *character, int part, const ScActorPart *entry,
                      GPtrArray *missing)
{
    sc_character_part(character, part)->hidden = entry->hidden;
    if (sc_character_part(character, part)->weights != NULL)
        return;
    const int bone = bone_named(character, sc_text(entry->bone), missing);
    if (bone != SC_NO_BONE && bone != sc_character_part(character, part)->bone)
        sc_character_move_part(character, part, bone);
    if (blade_of(character, part) != SC_BLADE_NONE)
        sc_character_set_blade(character, side_of(blade_of(character, part)), SC_NO_PART);
    if (entry->blade == SC_BLADE_NONE)
        return;
    sc_character_set_blade(character, side_of(entry->blade), part);
    if (!glms_vec3_eqv(entry->base, entry->tip))
        character->blades[side_of(entry->blade)] = (ScBlade){part, {entry->base, entry->tip}};
}

void sc_overrides_apply(ScCharacter *character, const ScCharacter *plain, const ScLevel *level,
                        GHashTable *pieces, GPtrArray *missing)
{
    const ScEffects *effects = sc_level_effects(level);
    sc_character_restore(character, plain);
    for (ScBoneRole role = 0; effects->bones != NULL && role < SC_ROLE_COUNT; role++) {
        const char *name = NULL;
        if (!g_variant_lookup(effects->bones, sc_role_key(role), "&s", &name))
            continue;
        const int bone = bone_named(character, name, missing);
        if (bone != SC_NO_BONE || name[0] == '\0')
            character->map.bones[role] = bone;
    }
    for (guint i = 0; i < sc_record_list_length(effects->parts); i++) {
        const ScActorPart *entry = effects->parts->pdata[i];
        const int part = entry->source != NULL || entry->mesh != 0
                             ? attach(character, entry, level, pieces)
                             : own_part(plain, entry);
        if (part != SC_NO_PART)
            wear_part(character, part, entry, missing);
        else
            g_ptr_array_add(missing, g_strdup(entry->source != NULL ? entry->source
                                                                    : sc_text(entry->record.name)));
    }
}

static GVariant *chosen_bones(const ScCharacter *character, const ScCharacter *plain)
{
    if (memcmp(&character->map, &plain->map, sizeof character->map) == 0)
        return NULL;
    GVariantBuilder bones = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (ScBoneRole role = 0; role < SC_ROLE_COUNT; role++) {
        if (character->map.bones[role] != plain->map.bones[role])
            g_variant_builder_add(&bones, "{ss}", sc_role_key(role),
                                  bone_name(character, character->map.bones[role]));
    }
    return g_variant_ref_sink(g_variant_builder_end(&bones));
}

static bool is_changed(const ScCharacter *character, const ScCharacter *plain, int part)
{
    if (part >= (int)plain->parts->len)
        return true;
    const ScActorBlade blade = blade_of(character, part);
    const ScBlade *now = &character->blades[side_of(blade)];
    const ScBlade *was = &plain->blades[side_of(blade)];
    return sc_character_part(character, part)->hidden != sc_character_part(plain, part)->hidden ||
           sc_character_part(character, part)->bone != sc_character_part(plain, part)->bone ||
           blade != blade_of(plain, part) ||
           (blade != SC_BLADE_NONE &&
            !(glms_vec3_eqv(now->markers[SC_MARKER_BASE], was->markers[SC_MARKER_BASE]) &&
              glms_vec3_eqv(now->markers[SC_MARKER_TIP], was->markers[SC_MARKER_TIP])));
}

static ScActorPart *entry_for(const ScCharacter *character, int index, bool attached)
{
    const ScPart *part = sc_character_part(character, index);
    ScActorPart *entry = sc_actor_part_new();
    sc_text_set(&entry->record.name, part_name(character, index));
    sc_text_set(&entry->source, part->file);
    entry->namesake = attached ? 0 : namesakes_before(character, index);
    entry->mesh = attached && part->file == NULL ? (int32_t)part->mesh->record.id : 0;
    sc_text_set(&entry->bone, part->weights == NULL ? bone_name(character, part->bone) : NULL);
    entry->hidden = part->hidden;
    entry->blade = blade_of(character, index);
    if (entry->blade != SC_BLADE_NONE) {
        entry->base = character->blades[side_of(entry->blade)].markers[SC_MARKER_BASE];
        entry->tip = character->blades[side_of(entry->blade)].markers[SC_MARKER_TIP];
    }
    return entry;
}

void sc_overrides_store(const ScCharacter *character, const ScCharacter *plain, ScEffects *effects)
{
    g_autofree char *model = g_strdup(effects->model);
    sc_overrides_reset(effects, model);
    effects->bones = chosen_bones(character, plain);
    for (int part = 0; part < (int)character->parts->len; part++) {
        if (!is_changed(character, plain, part))
            continue;
        if (effects->parts == NULL)
            effects->parts = sc_record_list_new();
        g_ptr_array_add(effects->parts, entry_for(character, part, part >= (int)plain->parts->len));
    }
}

void sc_overrides_reset(ScEffects *effects, const char *model)
{
    sc_text_set(&effects->model, model);
    g_clear_pointer(&effects->bones, g_variant_unref);
    g_clear_pointer(&effects->parts, g_ptr_array_unref);
}

bool sc_overrides_equal(const ScEffects *a, const ScEffects *b)
{
    static const char *const keys[] = {"model", "bones", "parts"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!sc_property_equal(sc_record_property(SC_KIND_EFFECTS, keys[i]), &a->record,
                               &b->record))
            return false;
    }
    return true;
}
