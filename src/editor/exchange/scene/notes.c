#include "editor/exchange/scene/notes.h"

#include <glib/gi18n.h>
#include <stdbool.h>
#include <string.h>

#define MAX_NAMES_SHOWN 6
/* Of what an export keeps unseen, the report is the only account. */
#define MAX_KEPT_NAMES_SHOWN 40
#define DIGEST_LENGTH 8

typedef struct {
    size_t count, max_shown;
    GHashTable *names;
    GString *shown;
    GString *subjects; /* the names, without what is translated */
} Tally;

struct ScNotes {
    Tally tallies[SC_NOTE_COUNT];
};

/* Each is followed by a colon, and a number or a list of names. */
static const char *const messages[SC_NOTE_COUNT] = {
    [SC_NOTE_UNTRIED_FORMAT] = N_(
        "Keep your original, and please report what works and what does not. Sconce was "
        "written from descriptions of this format, and was never tried on the files of the game"),
    [SC_NOTE_OUTSIDE_FILE] = N_("Files not read, as they lie outside the scene’s folder"),
    [SC_NOTE_MISSING_LIBRARY] = N_("Material files not found, so the materials are plain"),
    [SC_NOTE_UNREADABLE_LIBRARY] =
        N_("Material files that cannot be read, so the materials are plain"),
    [SC_NOTE_MISSING_MATERIAL] = N_("Materials that no material file has, so they are plain"),
    [SC_NOTE_MISSING_TEXTURE] = N_("Textures not found, so their materials are plain"),
    [SC_NOTE_UNREADABLE_TEXTURE] = N_("Textures that cannot be read, so their materials are plain"),
    [SC_NOTE_MISSING_WAD] = N_("WAD files not found; choose a WAD or a folder of textures"),
    [SC_NOTE_UNREADABLE_WAD] = N_("WAD files and palettes that cannot be read"),
    [SC_NOTE_NO_PALETTE] = N_("WAD2 files without a palette, so their colours are guessed; put the "
                              "game’s palette.lmp beside them"),
    [SC_NOTE_NO_UVS] = N_("Textured meshes without texture coordinates"),
    [SC_NOTE_MADE_CUTOUT] =
        N_("Blended materials made cut-outs, as their textures only have holes"),
    [SC_NOTE_OTHER_MAPS] = N_("Materials whose normal, gloss or occlusion maps were left out"),
    [SC_NOTE_EXTENSION] = N_("glTF extensions that were ignored"),
    [SC_NOTE_OTHER_SCENES] = N_("Further scenes left out"),
    [SC_NOTE_UNUSED_VERTICES] =
        N_("Vertices left out, as no face uses them; the file may have been cut off"),
    [SC_NOTE_UNFINISHED_FACE] = N_("Faces left out, as the file is cut off in the middle of them"),
    [SC_NOTE_BROKEN_TRIANGLES] = N_("Triangles left out for missing or non-finite corners"),
    [SC_NOTE_FLAT_TRIANGLES] = N_("Triangles left out for having no area"),
    [SC_NOTE_POINTS_AND_LINES] = N_("Points and lines left out"),
    [SC_NOTE_SKINNED] = N_("Skinned meshes fixed in their rest pose"),
    [SC_NOTE_MORPH_TARGETS] = N_("Morph targets left out"),
    [SC_NOTE_ANIMATIONS] = N_("Animations left out"),
    [SC_NOTE_CAMERAS] = N_("Cameras left out"),
    [SC_NOTE_COLOR_LAYERS] = N_("Further layers of vertex colours, which can be chosen instead"),
    [SC_NOTE_LIGHT_FRAMES] = N_("Tiles whose further frames of light were left out"),
    [SC_NOTE_HIDDEN] = N_("Hidden meshes, which are kept hidden and are not drawn, baked or solid"),
    [SC_NOTE_HIDDEN_OF_PIECE] = N_("Hidden meshes left out"),
    [SC_NOTE_NESTED_EXTRAS] = N_("Nodes whose extras were left out, as they hold no plain value"),
    [SC_NOTE_MARKERS_OF_PIECE] = N_("Empties and properties left out, as a piece has none"),
    [SC_NOTE_MADE_POINT_LIGHT] = N_("Area lights made point lights"),
    [SC_NOTE_UNUSABLE_LIGHT] =
        N_("Lights left out for being ambient, black, hidden or out of range"),
    [SC_NOTE_LIGHTS_OF_PIECE] = N_("Lights left out, as a piece has none"),
    [SC_NOTE_LIGHT_KEY] = N_("Light keys that were ignored"),
    [SC_NOTE_SURFACE_LIGHTS] = N_("Lights of glowing textures left out for being too many"),
    [SC_NOTE_OPEN_BRUSH] = N_("Brushes left out for being open, flat or too far away"),
    [SC_NOTE_UNSEEN_FACES] = N_("Hint, skip, trigger and monster clip faces left out"),
    [SC_NOTE_LEAK] = N_("The map leaks, so its outer faces were kept"),
    [SC_NOTE_PATCHES] = N_("Curved patches left out"),
    [SC_NOTE_OMITTED_LAYER] = N_("Layers left out, as they are omitted from export"),
    [SC_NOTE_BAD_VALUE] = N_("Keys ignored, as they do not hold the numbers that they should"),
    [SC_NOTE_LOST_TELEPORT] = N_("Teleports made objects, as they have no destination"),
    [SC_NOTE_FAR_ENTITY] = N_("Entities left out for being too far away"),
    [SC_NOTE_ENTITIES_OF_PIECE] = N_("Entities left out, as a piece has none"),
    [SC_NOTE_GRID_TOO_SMALL] = N_("The grid does not cover the scene; its most cells a side"),
    [SC_NOTE_KEPT_CHUNKS] = N_("Chunks that are not understood, and are kept for the export"),
    [SC_NOTE_KEPT_PARTS] = N_("Not shown, and kept for the export"),
    [SC_NOTE_KEPT_FIELDS] = N_("Values that are not shown, and are kept for the export"),
};

ScNotes *sc_notes_new(void)
{
    ScNotes *notes = g_new0(ScNotes, 1);
    for (ScNote note = 0; note < SC_NOTE_COUNT; note++) {
        const bool kept = note >= SC_NOTE_KEPT_CHUNKS && note <= SC_NOTE_KEPT_FIELDS;
        notes->tallies[note].max_shown = kept ? MAX_KEPT_NAMES_SHOWN : MAX_NAMES_SHOWN;
        notes->tallies[note].names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        notes->tallies[note].shown = g_string_new(NULL);
        notes->tallies[note].subjects = g_string_new(NULL);
    }
    return notes;
}

void sc_notes_free(ScNotes *notes)
{
    for (ScNote note = 0; note < SC_NOTE_COUNT; note++) {
        g_hash_table_unref(notes->tallies[note].names);
        g_string_free(notes->tallies[note].shown, TRUE);
        g_string_free(notes->tallies[note].subjects, TRUE);
    }
    g_free(notes);
}

void sc_notes_count(ScNotes *notes, ScNote note, size_t count)
{
    notes->tallies[note].count += count;
}

static void show_name(Tally *tally, const char *name)
{
    if (!g_hash_table_add(tally->names, g_strdup(name)) || ++tally->count > tally->max_shown)
        return;
    g_string_append(tally->shown, tally->count > 1 ? ", " : "");
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_string_append(tally->shown, name[0] != '\0' ? valid : _("(unnamed)"));
    if (!g_str_equal(valid, name))
        g_string_append_printf(tally->shown, " [%s]", _("its name is not UTF-8"));
}

void sc_notes_name(ScNotes *notes, ScNote note, const char *name)
{
    Tally *tally = &notes->tallies[note];
    /* A cause follows in brackets, and a leak is told in a sentence. */
    if (note != SC_NOTE_LEAK && !g_hash_table_contains(tally->names, name))
        g_string_append_len(tally->subjects, name, (gssize)strcspn(name, "["));
    show_name(tally, name);
}

void sc_notes_line(ScNotes *notes, ScNote note, guint line, const char *word)
{
    g_autofree char *name = word != NULL ? g_strdup_printf(_("“%s” from line %u"), word, line)
                                         : g_strdup_printf(_("line %u"), line);
    g_string_append(notes->tallies[note].subjects, word != NULL ? word : "");
    show_name(&notes->tallies[note], name);
}

static char *describe(const Tally *tally, const char *message)
{
    if (tally->shown->len == 0)
        return g_strdup_printf(_("%s: %zu"), message, tally->count);
    if (tally->count <= tally->max_shown)
        return g_strdup_printf(_("%s: %s"), message, tally->shown->str);
    return g_strdup_printf(_("%s: %s and %zu more"), message, tally->shown->str,
                           tally->count - tally->max_shown);
}

GStrv sc_notes_to_warnings(const ScNotes *notes)
{
    GPtrArray *warnings = g_ptr_array_new();
    for (ScNote note = 0; note < SC_NOTE_COUNT; note++) {
        if (notes->tallies[note].count > 0)
            g_ptr_array_add(warnings, describe(&notes->tallies[note], _(messages[note])));
    }
    g_ptr_array_add(warnings, NULL);
    return (GStrv)g_ptr_array_free(warnings, FALSE);
}

GStrv sc_notes_to_digests(const ScNotes *notes)
{
    g_autoptr(GStrvBuilder) digests = g_strv_builder_new();
    for (ScNote note = 0; note < SC_NOTE_COUNT; note++) {
        if (notes->tallies[note].count == 0)
            continue;
        g_autofree char *text =
            g_strconcat(messages[note], notes->tallies[note].subjects->str, NULL);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
        digest[DIGEST_LENGTH] = '\0';
        g_strv_builder_add(digests, digest);
    }
    return g_strv_builder_end(digests);
}
