#include "model/records/import.h"

#include <glib/gi18n.h>

#define AT(field) offsetof(ScImportRecord, field)

static const ScProperty properties[] = {
    SC_NAME_PROPERTY,
    {"source", N_("Source"), N_("The scene, map or piece, relative to the level's folder"),
     SC_VALUE_TEXT, AT(source)},
    {"cell_size", N_("Cell size"), N_("How many of the source's units make one cell"),
     SC_VALUE_FLOAT, AT(cell_size), "1", .min = 1e-4, .max = 1e5},
    {"max_edge", N_("Longest edge"), N_("Longer edges were divided; 0 for none"), SC_VALUE_FLOAT,
     AT(max_edge), .max = 1e30, .unit = N_("cells")},
    {"textures", N_("Textures"),
     N_("A further folder of textures or a WAD, relative to the source's folder"), SC_VALUE_TEXT,
     AT(textures)},
    {"allowed", N_("Allowed"),
     N_("Files and folders outside the source's folder that it may read, relative to that folder"),
     SC_VALUE_TEXTS, AT(allowed)},
    {"signature", N_("Signature"),
     N_("Tells whether the textures and the allowed paths were chosen by this user on this "
        "computer"),
     SC_VALUE_TEXT, AT(signature)},
    {"color_layer", N_("Colour layer"),
     N_("The layer of vertex colours that was used, by name or number; empty for the first"),
     SC_VALUE_TEXT, AT(color_layer)},
    {"piece", N_("Piece"), N_("Whether the source became one mesh for the palette"), SC_VALUE_BOOL,
     AT(piece)},
    {"files", N_("Files"),
     N_("Each file that was read, relative to the source's folder, with its SHA-256"), SC_VALUE_MAP,
     AT(files)},
    {"parts", N_("Parts"),
     N_("Each part as it was imported, by which a reload tells what has been changed here"),
     SC_VALUE_MAP, AT(parts)},
    {"warnings", N_("Warnings"),
     N_("A digest of each warning that it gave, by which a reload tells the new ones"),
     SC_VALUE_TEXTS, AT(warnings)},
    {"digests", N_("Digests"),
     N_("A digest of each kind of record as the commands left it, by which an import tells whether "
        "the level has been worked on"),
     SC_VALUE_MAP, AT(digests)},
    {"original", N_("Original"),
     N_("The source as it was imported, for a format whose exports are changed copies of it"),
     SC_VALUE_BYTES, AT(original)},
    {0},
};

const ScRecordType sc_import_record_type = {"imports", N_("Import"), sizeof(ScImportRecord),
                                            properties};
