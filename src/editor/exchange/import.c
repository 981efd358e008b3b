#include "editor/exchange/import.h"

#include "editor/exchange/import-protocol.h"
#include "editor/exchange/provenance.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>
#include <math.h>
#include <signal.h>

/* Still this program after its file has been replaced or removed. */
#define OWN_PROGRAM "/proc/self/exe"
#define MAP_UNITS_PER_METRE 32
#define MAP_MAX_EDGE 2

/* In cells: outside these widths the scale looks wrong, and a proposal aims at the usual one. */
typedef struct {
    float minimum, usual, maximum;
} Widths;

static const Widths scene_widths = {0.25F, 64, 320};
static const Widths piece_widths = {0.02F, 8, 64};

typedef struct {
    ScImport *import;
    GStrvBuilder *warnings, *digests, *refused, *color_layers;
    GBytes *level_json;
    ScProgress *progress;
} Reply;

extern const ScImporter sc_gltf_importer, sc_glb_importer, sc_obj_importer, sc_fbx_importer,
    sc_ply_importer, sc_dae_importer, sc_map_importer, sc_groove_importer;

const ScImporter *const sc_importers[] = {
    &sc_gltf_importer, &sc_glb_importer,    &sc_obj_importer,
    &sc_fbx_importer,  &sc_ply_importer,    &sc_dae_importer,
    &sc_map_importer,  &sc_groove_importer, NULL,
};

const ScImporter *sc_importer_for(const char *path)
{
    const ScImporter *const *importer = sc_importers;
    while (*importer != NULL && !sc_path_has_suffix(path, (*importer)->suffix))
        importer++;
    return *importer;
}

bool sc_import_accepts(const char *path)
{
    return sc_importer_for(path) != NULL;
}

bool sc_import_is_game_level(const char *path)
{
    const ScImporter *importer = sc_importer_for(path);
    if (importer == NULL || importer->is_game_level == NULL ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, NULL);
    uint8_t head[SC_IMPORT_HEAD_SIZE] = {0};
    return stream != NULL &&
           g_input_stream_read_all(G_INPUT_STREAM(stream), head, sizeof head, NULL, NULL, NULL) &&
           importer->is_game_level(head);
}

bool sc_import_is_map(const char *path)
{
    return sc_path_has_suffix(path, ".map");
}

float sc_import_units_per_metre(const char *path)
{
    return sc_import_is_map(path) ? MAP_UNITS_PER_METRE : 1;
}

ScImportOptions sc_import_defaults(const char *path)
{
    return sc_import_is_map(path) ? (ScImportOptions){MAP_UNITS_PER_METRE, MAP_MAX_EDGE}
                                  : (ScImportOptions){0};
}

void sc_import_free(ScImport *import)
{
    if (import == NULL)
        return;
    sc_level_free(import->level);
    g_strfreev(import->warnings);
    g_strfreev(import->warning_digests);
    g_strfreev(import->refused);
    g_strfreev(import->color_layers);
    g_clear_pointer(&import->rig, g_variant_unref);
    g_clear_pointer(&import->original, g_bytes_unref);
    g_free(import);
}

GStrv sc_import_allow_more(const char *const *allowed, GStrv more)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    if (allowed != NULL)
        g_strv_builder_addv(paths, (const char **)allowed);
    g_strv_builder_addv(paths, (const char **)more);
    return g_strv_builder_end(paths);
}

static const ScProperty *cell_size_property(void)
{
    return sc_record_property(SC_KIND_GRID, "metres_per_cell");
}

bool sc_import_check_options(const ScImportOptions *options, GError **error)
{
    const ScProperty *cell = cell_size_property();
    const float size = options->cell_size;
    if (size != 0 && !(size >= (float)cell->min && size <= (float)cell->max))
        return sc_fail(error, SC_ERROR_INVALID, _("the cell size must be from %g to %g"), cell->min,
                       cell->max);
    if (!(options->max_edge >= 0 && isfinite(options->max_edge)))
        return sc_fail(error, SC_ERROR_INVALID, _("the longest edge must be 0 cells or more"));
    return true;
}

static bool check_request(const char *path, const ScImportOptions *options, GError **error)
{
    if (!sc_import_accepts(path)) {
        g_autoptr(GString) known = g_string_new(sc_importers[0]->suffix);
        for (size_t i = 1; sc_importers[i] != NULL; i++)
            g_string_append_printf(known, " %s", sc_importers[i]->suffix);
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("this kind of file cannot be imported; these can: %s"), known->str);
    }
    if (sc_import_is_game_level(path) && (options->as_piece || options->as_character))
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("this is a game’s level and no model; open it instead"));
    if (sc_import_is_game_level(path) &&
        ((options->cell_size != 0 && options->cell_size != 1) || options->max_edge != 0 ||
         options->textures != NULL || options->color_layer != NULL))
        return sc_fail(error, SC_ERROR_INVALID,
                       _("a game’s level is imported as it is, and takes no options"));
    const bool map = sc_import_is_map(path);
    if (map && options->as_character)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("a map has no skeleton; choose a model"));
    const GFileTest wanted = G_FILE_TEST_IS_DIR | (map ? G_FILE_TEST_IS_REGULAR : 0);
    if (options->textures != NULL && !g_file_test(options->textures, wanted)) {
        g_autofree char *shown = g_filename_display_name(options->textures);
        return sc_fail(error, SC_ERROR_INVALID,
                       map ? _("“%s” is not a WAD file or a folder of textures")
                           : _("“%s” is not a folder of textures"),
                       shown);
    }
    return sc_import_check_options(options, error);
}

/* To 1, 2 or 5 times a power of ten. */
static double rounded_up(double size)
{
    static const double steps[] = {1, 2, 5};
    const double power = pow(10, floor(log10(size)));
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (steps[i] * power >= size)
            return steps[i] * power;
    }
    return 10 * power;
}

/* 0 when the scale looks right. */
static float propose_cell_size(float width, float cell_size, bool as_piece)
{
    const Widths widths = as_piece ? piece_widths : scene_widths;
    const float cells = width / cell_size;
    if (!(width > 0) || (cells >= widths.minimum && cells <= widths.maximum))
        return 0;
    /* Games have units of their own, but what is too small has had its metres taken for cm or mm.
     */
    const double wanted = width / widths.usual;
    const double size = cells > widths.maximum ? rounded_up(wanted) : pow(10, ceil(log10(wanted)));
    return (float)CLAMP(size, cell_size_property()->min, cell_size_property()->max);
}

static GSubprocess *start_worker(const char *path, const ScImportOptions *options, GError **error)
{
    char cell_size[G_ASCII_DTOSTR_BUF_SIZE];
    char max_edge[G_ASCII_DTOSTR_BUF_SIZE];
    const char *fixed[SC_WORKER_ALLOWED + 1] = {
        OWN_PROGRAM,
        SC_IMPORT_WORKER_COMMAND,
        [SC_WORKER_PATH] = path,
        [SC_WORKER_CELL_SIZE] = g_ascii_dtostr(cell_size, sizeof cell_size, options->cell_size),
        [SC_WORKER_MAX_EDGE] = g_ascii_dtostr(max_edge, sizeof max_edge, options->max_edge),
        [SC_WORKER_TEXTURES] = options->textures != NULL ? options->textures : "",
        [SC_WORKER_AS_PIECE] = options->as_piece ? "piece" : "",
        [SC_WORKER_AS_CHARACTER] = options->as_character ? "figure" : "",
        [SC_WORKER_EDITABLE] = options->editable ? "editable" : "",
        [SC_WORKER_COLOR_LAYER] = sc_text(options->color_layer),
    };
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    g_strv_builder_addv(list, fixed);
    if (options->allowed != NULL)
        g_strv_builder_addv(list, (const char **)options->allowed);
    g_auto(GStrv) arguments = g_strv_builder_end(list);
    return g_subprocess_newv((const char *const *)arguments,
                             G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, error);
}

/* Leaves reply->level_json empty if the child ends before it has sent all of it. */
static bool read_level(GInputStream *stream, size_t size, Reply *reply, GError **error)
{
    g_autofree char *json = g_try_malloc(size);
    size_t received = 0;
    if (json == NULL)
        return sc_fail(error, SC_ERROR_FAILED, _("there is not enough memory for the level"));
    if (!g_input_stream_read_all(stream, json, size, &received,
                                 sc_progress_cancellable(reply->progress), error))
        return false;
    if (received == size)
        reply->level_json = g_bytes_new_take(g_steal_pointer(&json), size);
    return true;
}

static GVariant *decode_rig(const char *base64)
{
    size_t size = 0;
    guchar *data = g_base64_decode(base64, &size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(SC_RIG_TYPE), bytes, FALSE));
}

static bool read_reply(GSubprocess *worker, Reply *reply, GError **error)
{
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(worker));
    for (;;) {
        g_autoptr(GError) cause = NULL;
        g_autofree char *line = g_data_input_stream_read_line(
            lines, NULL, sc_progress_cancellable(reply->progress), &cause);
        if (cause != NULL) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        if (line == NULL || line[0] == '\0')
            return true;
        g_autofree char *text = g_strcompress(line + 1);
        switch ((ScWorkerLine)line[0]) {
        case SC_LINE_PROGRESS:
            sc_progress_set(reply->progress, g_ascii_strtod(text, NULL));
            break;
        case SC_LINE_WARNING:
            g_strv_builder_add(reply->warnings, text);
            break;
        case SC_LINE_DIGEST:
            g_strv_builder_add(reply->digests, text);
            break;
        case SC_LINE_REFUSED:
            g_strv_builder_add(reply->refused, text);
            break;
        case SC_LINE_COLOR_LAYER:
            g_strv_builder_add(reply->color_layers, text);
            break;
        case SC_LINE_WIDTH:
            reply->import->width = (float)g_ascii_strtod(text, NULL);
            break;
        case SC_LINE_CELL_SIZE:
            reply->import->cell_size = (float)g_ascii_strtod(text, NULL);
            break;
        case SC_LINE_LIT:
            reply->import->lit = true;
            break;
        case SC_LINE_RIG:
            reply->import->rig = decode_rig(text);
            break;
        case SC_LINE_ERROR:
            return text[0] == '\0' || sc_fail(error, g_ascii_digit_value(text[0]), "%s", text + 1);
        case SC_LINE_LEVEL:
            return read_level(G_INPUT_STREAM(lines), g_ascii_strtoull(text, NULL, 10), reply,
                              error);
        }
    }
}

static bool explain_end(GSubprocess *worker, GError **error)
{
    if (!g_subprocess_get_if_signaled(worker))
        return sc_fail(error, SC_ERROR_FAILED,
                       _("the importer gave up (exit status %d); the file may be damaged"),
                       g_subprocess_get_exit_status(worker));
    const int signal_number = g_subprocess_get_term_sig(worker);
    if (signal_number == SIGKILL)
        return sc_fail(error, SC_ERROR_FAILED,
                       _("the importer was killed, probably because memory ran out"));
    return sc_fail(error, SC_ERROR_FAILED,
                   _("the importer crashed (%s); the file is probably damaged"),
                   g_strsignal(signal_number));
}

static bool run_worker(const char *path, const ScImportOptions *options, Reply *reply,
                       GError **error)
{
    g_autoptr(GSubprocess) worker = start_worker(path, options, error);
    if (worker == NULL)
        return false;
    const bool read = read_reply(worker, reply, error);
    if (!read)
        g_subprocess_force_exit(worker);
    g_subprocess_wait(worker, NULL, NULL);
    return read && (reply->level_json != NULL || explain_end(worker, error));
}

ScImport *sc_import(const char *path, const ScImportOptions *wanted, ScProgress *progress,
                    GError **error)
{
    g_auto(GStrv) refused = NULL;
    return sc_import_or_refusals(path, wanted, progress, &refused, error);
}

static void record_warnings(const ScImport *import)
{
    if (import->warnings[0] == NULL)
        return;
    ScImportRecord *record = sc_provenance_change(import->level);
    g_clear_pointer(&record->warnings, g_variant_unref);
    record->warnings =
        g_variant_ref_sink(g_variant_new_strv((const char *const *)import->warning_digests, -1));
}

ScImport *sc_import_or_refusals(const char *path, const ScImportOptions *wanted,
                                ScProgress *progress, GStrv *refusals, GError **error)
{
    ScImportOptions filled = *wanted;
    if (filled.cell_size == 0)
        filled.cell_size = sc_import_defaults(path).cell_size;
    const ScImportOptions *options = &filled;
    g_autoptr(ScImport) import = g_new0(ScImport, 1);
    g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
    g_autoptr(GStrvBuilder) digests = g_strv_builder_new();
    g_autoptr(GStrvBuilder) refused = g_strv_builder_new();
    g_autoptr(GStrvBuilder) color_layers = g_strv_builder_new();
    Reply reply = {import, warnings, digests, refused, color_layers, NULL, progress};
    const bool answered = check_request(path, options, error) &&
                          !sc_progress_cancelled(progress, error) &&
                          run_worker(path, options, &reply, error);
    import->warnings = g_strv_builder_end(warnings);
    import->warning_digests = g_strv_builder_end(digests);
    import->refused = g_strv_builder_end(refused);
    import->color_layers = g_strv_builder_end(color_layers);
    g_autoptr(GBytes) json = reply.level_json;
    import->level = answered ? sc_level_open_bytes(json, error) : NULL;
    if (import->level == NULL || sc_progress_cancelled(progress, error)) {
        sc_prefix_path(error, path);
        *refusals = g_steal_pointer(&import->refused);
        return NULL;
    }
    if (!options->as_character)
        record_warnings(import);
    if (sc_importer_for(path)->is_game_level == NULL)
        import->proposed_cell_size =
            propose_cell_size(import->width, import->cell_size, options->as_piece);
    sc_progress_set(progress, 1);
    return g_steal_pointer(&import);
}
