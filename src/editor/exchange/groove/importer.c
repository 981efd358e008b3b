/* Imports a level WAD, and reports what of it is kept without being shown. */
#include "editor/exchange/groove/conventions.h"
#include "editor/exchange/groove/records.h"
#include "editor/exchange/scene/outcome.h"
#include "editor/files/image.h"
#include "model/file/disk.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

static void note_part(ScNotes *notes, const char *what, size_t count)
{
    g_autofree char *name = g_strdup_printf("%s (%zu)", what, count);
    if (count > 0)
        sc_notes_name(notes, SC_NOTE_KEPT_PARTS, name);
}

static void note_field(ScNotes *notes, const char *what, bool present)
{
    if (present)
        sc_notes_name(notes, SC_NOTE_KEPT_FIELDS, what);
}

static void note_tiles(ScNotes *notes, const ScGrooveLevel *groove)
{
    const ScGrooveFile *file = groove->file;
    size_t faces = 0;
    size_t flat = 0;
    for (guint i = 0; i < file->meshes->len; i++) {
        const ScGrooveMesh *mesh = &g_array_index(file->meshes, ScGrooveMesh, i);
        const ScMesh *record = sc_level_mesh(groove->level, i + 1);
        faces += mesh->face_count;
        flat += record != NULL ? mesh->triangle_count - record->data.triangle_count : 0;
    }
    note_part(notes, _("collision faces"), faces);
    note_part(notes, _("triangles without area"), flat);
    note_part(notes, _("tiles without triangles"),
              file->tiles->len - sc_level_count(groove->level, SC_KIND_TILE));
    note_part(notes, _("meshes that no tile shows"),
              file->meshes->len - sc_level_count(groove->level, SC_KIND_MESH));
    note_part(notes, _("meshes that scripts swap in, with their colours"), file->swap_count);
    for (guint i = 0; i < file->tiles->len; i++) {
        const ScGroovePoint turns =
            g_array_index(file->tiles, ScGrooveTileParts, i).placement->turns;
        note_field(notes, _("turns of tiles about X and Z"), turns.x != 0 || turns.z != 0);
    }
    for (guint i = 0; i < file->material_count; i++) {
        const guint mode = file->materials[i].flags >> SC_GROOVE_BLEND_SHIFT & SC_GROOVE_BLEND_MASK;
        note_field(notes, _("unknown blend modes"),
                   mode != 0 && sc_groove_blend(mode).alpha == UINT8_MAX);
    }
}

static void note_zones(ScNotes *notes, const ScGrooveFile *file)
{
    for (guint i = 0; i < file->zone_count; i++) {
        const ScGrooveZone *zone = &file->zones[i];
        note_field(notes, _("skies"), zone->sky != 0);
        note_field(notes, _("fades"), zone->fade != 0);
        note_field(notes, _("exits to other levels"), zone->level_kind != 0);
        note_field(notes, _("effects and reverb"), zone->effects != 0 || zone->reverb != 0);
        note_field(notes, _("second fog distances"), zone->second_fog.start > zone->fog.start);
        note_field(notes, _("unknown fog modes"),
                   sc_groove_fog_number(sc_groove_fog_mode(zone->fog_mode)) != zone->fog_mode);
    }
}

static void note_kept(ScNotes *notes, const ScGrooveLevel *groove)
{
    const ScGrooveFile *file = groove->file;
    sc_notes_name(notes, SC_NOTE_UNTRIED_FORMAT, SC_GROOVE_GAME);
    for (guint i = 0; i < file->unknown_chunks->len; i++) {
        g_autofree char *name = sc_groove_chunk_name(file->unknown_chunks->pdata[i]);
        sc_notes_name(notes, SC_NOTE_KEPT_CHUNKS, name);
    }
    note_tiles(notes, groove);
    note_part(notes, _("texture animations"), file->animation_count);
    note_part(notes, _("waypoints"), file->waypoint_count);
    note_part(notes, _("camera paths"), file->camera_count);
    note_part(notes, _("the models of objects"), file->object_count);
    note_part(notes, _("lights of unknown types or out of range"),
              file->lights->len - sc_level_count(groove->level, SC_KIND_LIGHT));
    note_part(notes, _("bytes after the last chunk"), file->trailing_size);
    note_zones(notes, file);
    note_field(notes, _("water heights"), true);
    note_field(notes, _("the particle limit"), file->features & SC_GROOVE_HAS_PARTICLE_LIMIT);
    note_field(notes, _("level flags"), true);
}

static bool encode_textures(ScLevel *level, GError **error)
{
    for (guint i = 0; i < sc_level_count(level, SC_KIND_TEXTURE); i++) {
        g_autoptr(ScTexture) texture =
            (ScTexture *)sc_record_copy(sc_level_at(level, SC_KIND_TEXTURE, i));
        texture->png = sc_image_encode_png(texture->pixels, texture->width, texture->height, error);
        if (texture->png == NULL || !sc_level_put(level, SC_RECORD(texture), error))
            return false;
    }
    return true;
}

static ScImport *import_level(const char *path, const ScImportOptions *options,
                              ScSceneStatus *status, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(GBytes) bytes = sc_input_file_read(status, absolute, error);
    g_autoptr(ScGrooveLevel) groove = bytes != NULL ? sc_groove_level_read(bytes, error) : NULL;
    g_atomic_int_set(&status->parsed, true);
    if (groove == NULL || !encode_textures(groove->level, error))
        return NULL;
    g_autofree char *stem = sc_path_stem(path);
    g_autoptr(ScRecord) settings = sc_record_copy(&sc_level_settings(groove->level)->record);
    sc_text_set(&settings->name, stem);
    if (!sc_level_put(groove->level, settings, error))
        return NULL;
    ScNotes *notes = sc_notes_new();
    note_kept(notes, groove);
    const ScSceneOutcome outcome = {stem, sc_grid_bounds(sc_level_grid(groove->level)), notes,
                                    .units_per_metre = 1, .has_grid = true};
    ScImport *import =
        sc_scene_finish(&groove->level, &outcome, &(ScImportOptions){.cell_size = 1}, error);
    sc_notes_free(notes);
    if (import != NULL) {
        import->lit = true;
        import->original = g_steal_pointer(&bytes);
    }
    return import;
}

const ScImporter sc_groove_importer = {".wad", .import = import_level,
                                       .is_game_level = sc_groove_file_starts_so};
