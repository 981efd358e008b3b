#include "model/effects/knight-armour.h"

#include "model/effects/loft.h"

#include <glib/gi18n.h>

#define STEEL 0xa0a8ba
#define BRIGHT 0xd0d8e4
#define IRON 0x687084
#define GOLD 0xe0a83c
#define SUIT 0x2e2c3a
#define SLIT 0x08080c
#define LEATHER 0x6a4226
#define RED 0xb42c28
#define BLUE 0x2c4c94
#define EMBER 0xff5a10
#define FLAME 0xffd050

typedef struct {
    ScBoneRole role; /* a left-hand one, where the part comes in a pair */
    ScLoft loft;
} Piece;

/* clang-format off */
#define PIECES(...) ((const Piece[]){__VA_ARGS__, {0}})

/* Its pieces follow their own bones, and overlap at the joints. */
static const Piece *const suit = PIECES(
    {SC_ROLE_HIPS, {8, false, {{0, 80, 0, 12, 8, SUIT}, {0, 92, 0, 16, 11, SUIT},
        {0, 104, 0, 13, 10, SUIT}}}},
    {SC_ROLE_SPINE, {8, false, {{0, 98, 0, 13, 10, SUIT}, {0, 124, 0, 16, 11, SUIT}}}},
    {SC_ROLE_CHEST, {6, false, {{0, 140, 0, 7, 7, SUIT}, {0, 156, 0, 6, 6, SUIT}}}},
    {SC_ROLE_ARM_L, {6, false, {{28, 109, 0, 5, 5, SUIT}, {26.5F, 127, 0, 7, 7, SUIT},
        {23, 142, 0, 7, 6, SUIT}}}},
    {SC_ROLE_FOREARM_L, {6, false, {{29, 85, 0, 4, 4, SUIT}, {28, 114, 0, 5, 5, SUIT}}}},
    {SC_ROLE_THIGH_L, {6, false, {{11.5F, 46, 0, 6.5F, 6.5F, SUIT}, {11, 74, 0, 9.5F, 9.5F, SUIT},
        {7, 92, 0, 7, 7.5F, SUIT}}}},
    {SC_ROLE_SHIN_L, {6, false, {{12, 7, 0, 4.5F, 4.5F, SUIT}, {11.5F, 51, 0, 6, 6, SUIT}}}});

static const Piece *const helm = PIECES(
    {SC_ROLE_HEAD, {8, false, {{0, 149, 1.5F, 10.5F, 13, STEEL}, {0, 156, 2, 12.5F, 15.5F, STEEL},
        {0, 163, 1.5F, 12.5F, 15, IRON}, {0, 163, 1, 11.5F, 13, SLIT},
        {0, 166.5F, 1, 11.5F, 13, IRON}, {0, 166.5F, 1, 13, 15, GOLD},
        {0, 169, 1, 12.7F, 14.3F, STEEL}, {0, 176, 0.5F, 10, 11, BRIGHT},
        {0, 181, 0, 3, 3.5F, BRIGHT}}}},
    /* The nose guard, and the plate that closes the slit behind. */
    {SC_ROLE_HEAD, {4, false, {{0, 151, 14.7F, 0.8F, 1, GOLD}, {0, 157, 16.8F, 1.6F, 1.4F, GOLD},
        {0, 168, 15, 1.8F, 1.4F, GOLD}}}},
    {SC_ROLE_HEAD, {8, false, {{0, 150, -4, 12, 11, STEEL}, {0, 158, -3, 12.3F, 11, STEEL},
        {0, 167, -2.5F, 12.6F, 11, STEEL}}}},
    /* The plume. */
    {SC_ROLE_HEAD, {4, true, {{0, 160, -31, 0, 0, RED}, {0, 173, -27, 2.5F, 7, RED},
        {0, 184, -17, 4, 7, RED}, {0, 187, -6, 4, 6.5F, RED}, {0, 184, 3, 2.5F, 5, RED},
        {0, 179, 7, 0, 0, RED}}}});

static const Piece *const cuirass = PIECES(
    {SC_ROLE_CHEST, {8, false, {{0, 110, 0.5F, 15, 12, GOLD}, {0, 112.5F, 0.5F, 16, 13, STEEL},
        {0, 124, 1.5F, 20.5F, 16, STEEL}, {0, 134, 1.5F, 22, 16.5F, BRIGHT},
        {0, 143, 0, 19, 12.5F, STEEL}, {0, 146, 0, 11, 9.5F, GOLD}, {0, 149, 0, 10, 9.5F, IRON}}}},
    /* The ember's setting. */
    {SC_ROLE_CHEST, {4, true, {{0, 130, 14, 7, 9, IRON}, {0, 130, 18.5F, 5.8F, 7.8F, SUIT}}}},
    /* The cloak's roll over the shoulders. */
    {SC_ROLE_CHEST, {8, false, {{0, 139, -7, 22, 10.5F, LEATHER}, {0, 145, -6, 21, 11, LEATHER},
        {0, 150, -4, 12, 9, LEATHER}}}});

static const Piece *const ember = PIECES(
    {SC_ROLE_CHEST, {4, true, {{0, 130, 18.5F, 4, 5.6F, EMBER}, {0, 130, 20.5F, 2, 2.8F, FLAME},
        {0, 130, 21.5F, 0, 0, FLAME}}}});

static const Piece *const faulds = PIECES(
    {SC_ROLE_HIPS, {8, false, {{0, 80, 0, 22, 15, GOLD}, {0, 82, 0, 21.5F, 14.8F, IRON},
        {0, 89, 0, 19, 13.2F, IRON}, {0, 89, 0, 20, 14, STEEL}, {0, 98, 0, 16, 12, LEATHER},
        {0, 98, 0, 17, 13, LEATHER}, {0, 104, 0, 16, 12.5F, BLUE}, {0, 104, 0, 14.5F, 11, BLUE},
        {0, 113, 0, 14.5F, 11.5F, BLUE}}}},
    {SC_ROLE_HIPS, {4, true, {{0, 101, 11, 5, 4.5F, GOLD}, {0, 101, 14.5F, 3.5F, 3.2F, GOLD}}}},
    /* The tabard. */
    {SC_ROLE_HIPS, {4, false, {{0, 54, 16, 0, 0, GOLD}, {0, 60, 16, 7, 1, GOLD},
        {0, 62, 16, 7.2F, 1, BLUE}, {0, 81, 14.6F, 7.5F, 1.6F, BLUE},
        {0, 98, 11.6F, 6, 1.6F, BLUE}}}});

static const Piece *const pauldron = PIECES(
    {SC_ROLE_ARM_L, {6, false, {{29, 123, 0, 8.5F, 8.5F, IRON}, {28, 132, 0, 8.5F, 8.5F, IRON},
        {28.5F, 131, 0, 12.5F, 12, GOLD}, {28, 133.5F, 0, 12.5F, 12, STEEL},
        {26, 143, 0, 11.5F, 10.5F, BRIGHT}, {23.5F, 149, 0, 6, 6, BRIGHT}}}});

static const Piece *const vambrace = PIECES(
    {SC_ROLE_FOREARM_L, {6, false, {{29, 92, 0, 5, 5, STEEL}, {28.3F, 106, 0, 6.8F, 6.8F, IRON},
        {28, 112, -1.5F, 7, 8, STEEL}, {28, 117, -1.5F, 4, 4.5F, STEEL}}}});

static const Piece *const gauntlet = PIECES(
    {SC_ROLE_HAND_L, {6, false, {{28.5F, 74, 0, 3.5F, 5, LEATHER}, {29, 79, 0, 5.6F, 6.8F, IRON},
        {29, 87, 0, 4.6F, 5, STEEL}, {29, 94, 0, 7, 7, GOLD}, {29, 95.5F, 0, 7.2F, 7.2F, SUIT}}}});

static const Piece *const cuisse = PIECES(
    {SC_ROLE_THIGH_L, {6, false, {{11.7F, 55, 1.5F, 7.8F, 7.5F, STEEL},
        {11.3F, 72, 1.5F, 10.4F, 9.8F, IRON}, {10, 81, 0.5F, 7, 7, IRON}}}});

static const Piece *const greave = PIECES(
    {SC_ROLE_SHIN_L, {6, false, {{12, 10, 0, 6.8F, 7, IRON}, {12, 16, 0, 5.6F, 6, STEEL},
        {11.8F, 33, -0.5F, 8, 8.6F, STEEL}, {11.6F, 43, 0, 7, 7.4F, STEEL}}}},
    {SC_ROLE_SHIN_L, {6, true, {{11.5F, 49, 1, 8, 8.5F, GOLD}, {11.5F, 49, 5, 7.5F, 8, BRIGHT},
        {11.5F, 49.5F, 9.5F, 4, 4.5F, BRIGHT}, {11.5F, 50, 11.5F, 0, 0, BRIGHT}}}});

static const Piece *const sabaton = PIECES(
    {SC_ROLE_FOOT_L, {6, true, {{12, 5, -8.5F, 5, 5, LEATHER}, {12, 6.5F, -3, 7.2F, 6.5F, IRON},
        {12, 6, 6, 7.4F, 6, STEEL}, {12, 3.8F, 14, 6.6F, 3.8F, STEEL},
        {12, 1.6F, 22, 1.5F, 1.4F, STEEL}}}});

static const Piece *const shield = PIECES(
    {SC_ROLE_FOREARM_L, {4, false, {{37, 66, 0, 0, 0, GOLD}, {37, 78, 0, 1.6F, 12.5F, GOLD},
        {37, 96, 0, 2, 19.5F, GOLD}, {37, 118, 0, 2, 20.5F, GOLD}, {37, 122, 0, 1, 2, GOLD}}}},
    {SC_ROLE_FOREARM_L, {4, false, {{37.8F, 70.5F, 0, 0, 0, BLUE}, {38, 80, 0, 2, 10.5F, BLUE},
        {38.2F, 96, 0, 2.4F, 16.5F, BLUE}, {38.2F, 103, 0, 2.4F, 16.8F, BRIGHT},
        {38.2F, 108, 0, 2.4F, 17, BLUE}, {38.2F, 115.5F, 0, 2.4F, 17.5F, BLUE}}}},
    {SC_ROLE_FOREARM_L, {4, false, {{36.4F, 70.5F, 0, 0, 0, LEATHER},
        {36.2F, 80, 0, 1.6F, 10.5F, LEATHER}, {36.2F, 96, 0, 2, 16.5F, LEATHER},
        {36.2F, 115.5F, 0, 2, 17.5F, LEATHER}}}});

static const Piece *const sword = PIECES(
    {SC_ROLE_HAND_R, {4, true, {{-29, 80, -16, 0, 0, GOLD}, {-29, 80, -12.5F, 3, 3.5F, GOLD},
        {-29, 80, -9.5F, 1.7F, 1.9F, LEATHER}, {-29, 80, 7.5F, 1.9F, 2.1F, GOLD},
        {-29, 80, 9, 3, 11, GOLD}, {-29, 80, 13, 2.4F, 14, GOLD},
        {-29, 80, 12, 1.5F, 4.8F, BRIGHT}, {-29, 80, 84, 1.2F, 4, BRIGHT},
        {-29, 80, 98, 0, 0, BRIGHT}}}});
/* clang-format on */

/* `sides` has a bit for the pieces as they are listed, and one for their mirror images. */
enum {
    AS_LISTED = 1,
    MIRRORED = 2
};

static void add_part(ScCharacter *character, const char *name, const Piece *pieces, int sides)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(ScSkinWeights));
    for (const Piece *piece = pieces; piece->loft.sides > 0; piece++) {
        for (int mirrored = 0; mirrored < 2; mirrored++) {
            if (!(sides & (mirrored ? MIRRORED : AS_LISTED)) ||
                (mirrored && piece->role < SC_ROLE_ARM_L))
                continue;
            sc_loft_build(&piece->loft, mirrored, builder);
            const ScSkinWeights weight = {{character->map.bones[piece->role + mirrored]}, {1}};
            while (weights->len < sc_mesh_builder_vertex_count(builder))
                g_array_append_val(weights, weight);
        }
    }
    g_autoptr(ScMesh) mesh = sc_mesh_builder_build(builder);
    sc_text_set(&mesh->record.name, name);
    if (!sc_record_finish(SC_RECORD(mesh), NULL))
        g_assert_not_reached();
    g_autoptr(GBytes) skin = g_bytes_new(weights->data, weights->len * sizeof(ScSkinWeights));
    const int bone = character->map.bones[pieces->role + (sides == MIRRORED)];
    sc_character_add_part(character, (ScPart){glms_mat4_identity(), mesh, NULL, bone,
                                              pieces == suit ? skin : NULL, pieces == ember});
}

void sc_knight_add_armour(ScCharacter *character)
{
    const struct {
        const char *name, *right_name;
        const Piece *pieces;
    } parts[] = {
        {_("Helm"), NULL, helm},
        {_("Cuirass"), NULL, cuirass},
        {_("Ember"), NULL, ember},
        {_("Faulds"), NULL, faulds},
        {_("Left pauldron"), _("Right pauldron"), pauldron},
        {_("Left vambrace"), _("Right vambrace"), vambrace},
        {_("Left gauntlet"), _("Right gauntlet"), gauntlet},
        {_("Left cuisse"), _("Right cuisse"), cuisse},
        {_("Left greave"), _("Right greave"), greave},
        {_("Left sabaton"), _("Right sabaton"), sabaton},
        {_("Shield"), NULL, shield},
        {_("Sword"), NULL, sword},
    };
    add_part(character, _("Under-suit"), suit, AS_LISTED | MIRRORED);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        add_part(character, parts[i].name, parts[i].pieces, AS_LISTED);
        if (parts[i].right_name != NULL)
            add_part(character, parts[i].right_name, parts[i].pieces, MIRRORED);
    }
    sc_character_set_blade(character, SC_SIDE_RIGHT, (int)character->parts->len - 1);
}
