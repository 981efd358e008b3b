/* What a level keeps of where its records came from, so that they can be reloaded. */
#pragma once

#include "editor/exchange/import-options.h"
#include "model/level/level.h"

/* The kinds whose records name their import and their part of it. */
#define SC_PART_KINDS                                                                              \
    (SC_KIND_BIT(SC_KIND_MESH) | SC_KIND_BIT(SC_KIND_GROUP) | SC_KIND_BIT(SC_KIND_TILE) |          \
     SC_KIND_BIT(SC_KIND_OBJECT) | SC_KIND_BIT(SC_KIND_LIGHT) | SC_KIND_BIT(SC_KIND_ZONE))

/* Among a map's parts: the bake settings that its keys gave. */
#define SC_BAKE_PART "bake"

/* Adds the import's record to a level that has just been made of `path`, with its sources resolved,
 * and makes the other records its parts. `files` maps the path of each file that was read to its
 * digest. */
bool sc_provenance_record(ScLevel *level, const char *path, const ScImportOptions *options,
                          GHashTable *files, GError **error);
/* Lists the files and parts of such a level anew, after its records have been changed. */
void sc_provenance_update(ScLevel *level, GHashTable *files);
/* For textures that keep their pixels in other bytes: `pngs` maps each old GBytes to the new. The
 * imports then take the new ones for what they brought. */
void sc_provenance_replace_images(ScLevel *level, GHashTable *pngs);
/* The first import of a level that no document holds, to be changed in place. */
ScImportRecord *sc_provenance_change(ScLevel *level);

char *sc_file_digest(GBytes *file);
/* The absolute path of a file that an import's record names. */
char *sc_import_record_path(const ScImportRecord *import, const char *relative);
/* Maps the absolute path of each of its files to the digest. */
GHashTable *sc_import_record_files(const ScImportRecord *import);
/* Whether it is a whole map, and not a piece made of one. */
bool sc_import_record_is_map(const ScImportRecord *import);
/* Whether importing it again, which gave `fresh`, read other files or other bytes. */
bool sc_import_files_differ(const ScImportRecord *import, const ScLevel *fresh);
GStrv sc_import_record_allowed(const ScImportRecord *import);
/* Whether its `textures` and `allowed`, if it has any, were chosen by this user on this computer.
 * A level from elsewhere may name anything there. */
bool sc_import_record_is_signed(const ScImportRecord *import);
void sc_import_record_sign(ScImportRecord *import);

/* Its key among its import's parts. */
char *sc_part_name(const ScRecord *record);
/* Whether a part's base holds the property: it has no references and no bulk data. */
bool sc_base_holds(const ScProperty *property);
/* A part as it was imported, unfinished, from its text. Its `parent` is the number in the name of
 * its group's part. NULL if that is damaged or missing. */
ScRecord *sc_base_parse(ScKind kind, const char *text);
/* Maps each part's name to its base's text. Both belong to `import`, which may be NULL. */
GHashTable *sc_import_record_bases(const ScImportRecord *import);
ScRecord *sc_base_of_material(GHashTable *bases, const ScMaterial *material);
/* A digest of the mesh or texture that a base showed, or NULL. */
const char *sc_base_shown(const ScRecord *base);
/* The names of the materials of a mesh's parts. NULL if its base lacks them, as in version 1. */
GStrv sc_base_materials(const ScRecord *base);
/* Whether the mesh or texture that two bases showed is the same. */
bool sc_base_shows_same(const ScRecord *a, const ScRecord *b);
/* Whether `record` still shows the one that its base did. */
bool sc_base_shows(const ScRecord *base, const ScLevel *level, const ScRecord *record);
/* Whether a base showed this mesh, whatever its materials, or with NULL none. */
bool sc_base_shows_mesh(const ScRecord *base, const ScMesh *mesh);
