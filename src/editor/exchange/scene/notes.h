/* What an import left out or changed, gathered into one warning for each kind. */
#pragma once

#include <glib.h>

typedef enum {
    SC_NOTE_UNTRIED_FORMAT,
    SC_NOTE_OUTSIDE_FILE,
    SC_NOTE_MISSING_LIBRARY,
    SC_NOTE_UNREADABLE_LIBRARY,
    SC_NOTE_MISSING_MATERIAL,
    SC_NOTE_MISSING_TEXTURE,
    SC_NOTE_UNREADABLE_TEXTURE,
    SC_NOTE_MISSING_WAD,
    SC_NOTE_UNREADABLE_WAD,
    SC_NOTE_NO_PALETTE,
    SC_NOTE_NO_UVS,
    SC_NOTE_MADE_CUTOUT,
    SC_NOTE_OTHER_MAPS,
    SC_NOTE_EXTENSION,
    SC_NOTE_OTHER_SCENES,
    SC_NOTE_UNUSED_VERTICES,
    SC_NOTE_UNFINISHED_FACE,
    SC_NOTE_BROKEN_TRIANGLES,
    SC_NOTE_FLAT_TRIANGLES,
    SC_NOTE_POINTS_AND_LINES,
    SC_NOTE_SKINNED,
    SC_NOTE_MORPH_TARGETS,
    SC_NOTE_ANIMATIONS,
    SC_NOTE_CAMERAS,
    SC_NOTE_COLOR_LAYERS,
    SC_NOTE_LIGHT_FRAMES,
    SC_NOTE_HIDDEN,
    SC_NOTE_HIDDEN_OF_PIECE,
    SC_NOTE_NESTED_EXTRAS,
    SC_NOTE_MARKERS_OF_PIECE,
    SC_NOTE_MADE_POINT_LIGHT,
    SC_NOTE_UNUSABLE_LIGHT,
    SC_NOTE_LIGHTS_OF_PIECE,
    SC_NOTE_LIGHT_KEY,
    SC_NOTE_SURFACE_LIGHTS,
    SC_NOTE_OPEN_BRUSH,
    SC_NOTE_UNSEEN_FACES,
    SC_NOTE_LEAK,
    SC_NOTE_PATCHES,
    SC_NOTE_OMITTED_LAYER,
    SC_NOTE_BAD_VALUE,
    SC_NOTE_LOST_TELEPORT,
    SC_NOTE_FAR_ENTITY,
    SC_NOTE_ENTITIES_OF_PIECE,
    SC_NOTE_GRID_TOO_SMALL,
    SC_NOTE_KEPT_CHUNKS,
    SC_NOTE_KEPT_PARTS,
    SC_NOTE_KEPT_FIELDS,
    SC_NOTE_COUNT,
} ScNote;

typedef struct ScNotes ScNotes;

ScNotes *sc_notes_new(void);
void sc_notes_free(ScNotes *notes);

/* A kind of note is either counted or names things, each of them once. */
void sc_notes_count(ScNotes *notes, ScNote note, size_t count);
void sc_notes_name(ScNotes *notes, ScNote note, const char *name);
/* Names a line of the source, and a word on it unless that is NULL. */
void sc_notes_line(ScNotes *notes, ScNote note, guint line, const char *word);

GStrv sc_notes_to_warnings(const ScNotes *notes);
/* For each of those a digest of its kind and of the things that it names. */
GStrv sc_notes_to_digests(const ScNotes *notes);
