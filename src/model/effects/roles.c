#include "model/effects/roles.h"

#include <glib/gi18n.h>

#define ARM "upperarm uparm arm"
#define FOREARM "lowerarm forearm elbow"
#define HAND "hand wrist"
#define THIGH "upperleg upleg thigh"
#define SHIN "lowerleg calf shin knee leg"
#define FOOT "foot ankle"

static const struct {
    const char *key, *label;
    ScBoneRole parent;
    char side;
    const char *names; /* best first */
    bool needed;
} roles[SC_ROLE_COUNT] = {
    {"hips", N_("Hips"), SC_ROLE_HIPS, 0, "hips pelvis hip spine", true},
    {"spine", N_("Spine"), SC_ROLE_HIPS, 0, "spine abdomen spine1"},
    {"chest", N_("Chest"), SC_ROLE_SPINE, 0, "upperchest chest spine3 spine2 torso spine1 spine",
     true},
    {"head", N_("Head"), SC_ROLE_CHEST, 0, "head spine6"},
    {"left_upper_arm", N_("Left upper arm"), SC_ROLE_CHEST, 'l', ARM, true},
    {"right_upper_arm", N_("Right upper arm"), SC_ROLE_CHEST, 'r', ARM, true},
    {"left_forearm", N_("Left forearm"), SC_ROLE_ARM_L, 'l', FOREARM},
    {"right_forearm", N_("Right forearm"), SC_ROLE_ARM_R, 'r', FOREARM},
    {"left_hand", N_("Left hand"), SC_ROLE_FOREARM_L, 'l', HAND},
    {"right_hand", N_("Right hand"), SC_ROLE_FOREARM_R, 'r', HAND},
    {"left_thigh", N_("Left thigh"), SC_ROLE_HIPS, 'l', THIGH},
    {"right_thigh", N_("Right thigh"), SC_ROLE_HIPS, 'r', THIGH},
    {"left_shin", N_("Left shin"), SC_ROLE_THIGH_L, 'l', SHIN},
    {"right_shin", N_("Right shin"), SC_ROLE_THIGH_R, 'r', SHIN},
    {"left_foot", N_("Left foot"), SC_ROLE_SHIN_L, 'l', FOOT},
    {"right_foot", N_("Right foot"), SC_ROLE_SHIN_R, 'r', FOOT},
};

const char *sc_role_key(ScBoneRole role)
{
    return roles[role].key;
}

const char *sc_role_label(ScBoneRole role)
{
    return _(roles[role].label);
}

ScBoneRole sc_role_parent(ScBoneRole role)
{
    return roles[role].parent;
}

/* "mixamorig:LeftUpLeg" is "l upleg", and "DEF-spine.003" is " spine3". */
static char *plain_name(GRegex *words, const char *name)
{
    static const char *const noise[] = {"mixamorig", "def", "bip", "bone", "joint",
                                        "b",         "c",   "j",   "jnt",  NULL};
    static const char *const sides[] = {"l", "left", "r", "right", NULL};
    const char *colon = strrchr(name, ':');
    GString *plain = g_string_new(" ");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(words, colon != NULL ? colon + 1 : name, 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 0);
        g_autofree char *word = g_ascii_strdown(found, -1);
        /* A number before any word belongs to a prefix, as in "Bip01". */
        const bool stray = g_ascii_isdigit(word[0]) && g_str_has_suffix(plain->str, " ");
        if (g_strv_contains(sides, word))
            g_string_prepend_c(plain, word[0]);
        else if (!stray && !g_strv_contains(noise, word))
            g_string_append(plain, word);
    }
    return g_string_free(plain, FALSE);
}

static bool is_taken(const ScBoneMap *map, int bone)
{
    for (int role = 0; role < SC_ROLE_COUNT; role++) {
        if (map->bones[role] == bone)
            return true;
    }
    return false;
}

static void find_bone(ScBoneMap *map, ScBoneRole role, GPtrArray *plain_names)
{
    const char side[] = {roles[role].side, '\0'};
    g_auto(GStrv) names = g_strsplit(roles[role].names, " ", -1);
    for (GStrv name = names; *name != NULL && map->bones[role] == SC_NO_BONE; name++) {
        g_autofree char *wanted = g_strconcat(side, " ", *name, NULL);
        guint bone = 0;
        if (g_ptr_array_find_with_equal_func(plain_names, wanted, g_str_equal, &bone) &&
            !is_taken(map, (int)bone))
            map->bones[role] = (int)bone;
    }
}

ScBoneMap sc_bone_map_guess(const ScRig *rig)
{
    g_autoptr(GRegex) words = g_regex_new("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[1-9][0-9]*", 0, 0, NULL);
    g_autoptr(GPtrArray) plain_names = g_ptr_array_new_with_free_func(g_free);
    for (int bone = 0; bone < (int)rig->bones->len; bone++)
        g_ptr_array_add(plain_names, plain_name(words, sc_rig_bone(rig, bone)->name));
    ScBoneMap map;
    for (int role = 0; role < SC_ROLE_COUNT; role++)
        map.bones[role] = SC_NO_BONE;
    /* Where two roles could take one bone, the one that is needed has it. */
    for (int needed = 1; needed >= 0; needed--) {
        for (int role = 0; role < SC_ROLE_COUNT; role++) {
            if (roles[role].needed == needed)
                find_bone(&map, role, plain_names);
        }
    }
    return map;
}

bool sc_bone_map_check(const ScBoneMap *map, GError **error)
{
    g_autoptr(GString) missing = g_string_new(NULL);
    for (int role = 0; role < SC_ROLE_COUNT; role++) {
        if (roles[role].needed && map->bones[role] == SC_NO_BONE)
            g_string_append_printf(missing, "%s%s", missing->len ? ", " : "", sc_role_label(role));
    }
    return missing->len == 0 ||
           sc_fail(error, SC_ERROR_INVALID, _("no bone was found for: %s"), missing->str);
}
