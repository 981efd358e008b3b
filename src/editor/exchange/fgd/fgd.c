#include "editor/exchange/fgd/fgd.h"

#include "editor/edits/classes.h"
#include "editor/edits/merge.h"
#include "editor/exchange/fgd/definitions.h"
#include "editor/exchange/import.h"
#include "editor/exchange/scene/finder.h"
#include "model/file/disk.h"
#include "model/file/json.h"
#include "model/file/paths.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define MAX_WARNINGS 100

typedef struct {
    ScFinder *finder;
    char *folder;           /* of the first file */
    GHashTable *files;      /* the real paths of those that were read */
    GPtrArray *definitions; /* ScFgdDefinition */
    GPtrArray *warnings;
    size_t bytes;
    guint includes;
} Reader;

static void clear_reader(Reader *reader)
{
    sc_finder_free(reader->finder);
    g_free(reader->folder);
    g_hash_table_unref(reader->files);
    g_ptr_array_unref(reader->definitions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, clear_reader)

static char *place_in(const char *path, guint line)
{
    g_autofree char *name = g_filename_display_name(path);
    /* Translators: a file, and a line in it. */
    return g_strdup_printf(_("%s: line %u"), name, line);
}

static bool read_file(Reader *reader, const char *path, GError **error);

/* Beside the file that names it, or else beside the first. */
static char *find_included(const Reader *reader, const char *path, const char *name)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *way = sc_path_relative_to(folder, reader->folder);
    g_autofree char *beside = g_build_filename(way, name, NULL);
    return sc_finder_find(reader->finder, g_str_equal(folder, reader->folder) ? name : beside);
}

/* Messages start with a path, unlike those of the other statements. */
static bool read_include(Reader *reader, const char *path, ScTokens *tokens, GError **error)
{
    g_autofree char *place = place_in(path, tokens->line);
    if (tokens->kind != SC_TOKEN_TEXT) {
        sc_tokens_fail(tokens, _("a file’s name in quotation marks"), error);
        sc_prefix_path(error, path);
        return false;
    }
    if (++reader->includes > SC_MAX_FGD_FILES)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("%s: there cannot be over %d includes"),
                       place, SC_MAX_FGD_FILES);
    g_autofree char *name = sc_tokens_take(tokens);
    g_autofree char *found = find_included(reader, path, name);
    if (found != NULL)
        return read_file(reader, found, error);
    g_ptr_array_add(reader->warnings,
                    g_strdup_printf(_("%s: “%s” is not in this file’s folder, so its classes are "
                                      "missing; copy it there"),
                                    place, name));
    return true;
}

static bool read_class(const Reader *reader, const char *path, ScTokens *tokens, const char *word,
                       GError **error)
{
    if (reader->definitions->len == SC_MAX_FGD_CLASSES)
        return sc_scanner_fail(&tokens->scanner, error, _("there cannot be over %d classes"),
                               SC_MAX_FGD_CLASSES);
    const guint line = tokens->line;
    const ScFgdKind kind = g_str_equal(word, "baseclass")    ? SC_FGD_BASE
                           : g_str_equal(word, "solidclass") ? SC_FGD_SOLID
                                                             : SC_FGD_POINT;
    ScFgdDefinition *definition = sc_fgd_parse_class(tokens, kind, error);
    if (definition == NULL)
        return false;
    definition->place = place_in(path, line);
    g_ptr_array_add(reader->definitions, definition);
    return true;
}

static void skip_statement(const Reader *reader, const char *path, ScTokens *tokens,
                           const char *word)
{
    /* Settings of other editors. */
    static const char *const known[] = {
        "mapsize",     "autovisgroup", "materialexclusion", "visgroupfilter",
        "entitygroup", "gridnav",      "version",           NULL};
    g_autofree char *place = place_in(path, tokens->line);
    if (!g_strv_contains(known, word) && reader->warnings->len < MAX_WARNINGS)
        g_ptr_array_add(reader->warnings,
                        g_strdup_printf(_("%s: “@%s” was left out"), place, word));
    while (!sc_tokens_are_over(tokens) && !sc_tokens_at(tokens, '@'))
        sc_tokens_next(tokens);
}

/* The lower-case word after an "@", which is passed. */
static char *read_keyword(ScTokens *tokens, GError **error)
{
    if (!sc_tokens_accept(tokens, '@') || tokens->kind != SC_TOKEN_WORD) {
        sc_tokens_fail(tokens, _("a class, such as “@PointClass”"), error);
        return NULL;
    }
    g_autofree char *word = sc_tokens_take(tokens);
    return g_ascii_strdown(word, -1);
}

static bool read_statement(Reader *reader, const char *path, ScTokens *tokens, GError **error)
{
    g_autofree char *word = read_keyword(tokens, error);
    if (g_strcmp0(word, "include") == 0)
        return read_include(reader, path, tokens, error);
    if (word != NULL && (!g_str_has_suffix(word, "class") || g_str_equal(word, "overrideclass")))
        skip_statement(reader, path, tokens, word);
    else if (word == NULL || !read_class(reader, path, tokens, word, error)) {
        sc_prefix_path(error, path);
        return false;
    }
    return true;
}

static bool check_file(Reader *reader, const char *path, GError **error)
{
    GStatBuf status;
    /* Reading it says why. */
    if (g_stat(path, &status) != 0)
        return true;
    reader->bytes += status.st_size;
    if (!S_ISREG(status.st_mode))
        return sc_fail(error, SC_ERROR_INVALID, _("it is not a regular file"));
    return reader->bytes <= (size_t)SC_MAX_FGD_MEGABYTES << 20U ||
           sc_fail(error, SC_ERROR_UNSUPPORTED,
                   _("an FGD file cannot be over %d MB with all that it includes"),
                   SC_MAX_FGD_MEGABYTES);
}

/* Each only once, which also ends a loop of includes. */
static bool read_file(Reader *reader, const char *path, GError **error)
{
    if (!g_hash_table_add(reader->files, sc_path_real(path)))
        return true;
    if (!check_file(reader, path, error)) {
        sc_prefix_path(error, path);
        return false;
    }
    g_autoptr(GBytes) file = sc_disk_read(path, error);
    if (file == NULL)
        return false;
    g_autoptr(GBytes) text =
        sc_check_not_lfs_pointer(file, error) ? sc_bytes_as_utf8(file, error) : NULL;
    if (text == NULL) {
        sc_prefix_path(error, path);
        return false;
    }
    g_auto(ScTokens) tokens = sc_tokens_of(text);
    while (tokens.kind != SC_TOKEN_END) {
        if (!read_statement(reader, path, &tokens, error))
            return false;
    }
    return true;
}

static void find_models(ScFgd *fgd, ScFinder *finder)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < fgd->classes->len; i++) {
        char *model = ((const ScObjectClass *)fgd->classes->pdata[i])->model;
        if (model == NULL || !sc_import_accepts(model) || !g_hash_table_add(tried, model))
            continue;
        char *path = sc_finder_find(finder, model);
        if (path != NULL)
            g_ptr_array_add(fgd->models, path);
        else
            g_ptr_array_add(fgd->warnings,
                            g_strdup_printf(_("The model “%s” is not in the file’s folder; add it "
                                              "to the palette, and new objects will have it"),
                                            model));
    }
}

ScFgd *sc_fgd_read(const char *path, float metres_per_cell, GError **error)
{
    g_autoptr(ScFgd) fgd = g_new(ScFgd, 1);
    *fgd = (ScFgd){.warnings = g_ptr_array_new_with_free_func(g_free),
                   .models = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_auto(Reader) reader = {sc_finder_new(absolute, NULL), g_path_get_dirname(absolute),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             g_ptr_array_new_with_free_func((GDestroyNotify)sc_fgd_definition_free),
                             fgd->warnings};
    if (!read_file(&reader, path, error))
        return NULL;
    fgd->classes =
        sc_fgd_classes(reader.definitions, sc_import_units_per_metre(".map") * metres_per_cell,
                       fgd->warnings, error);
    if (fgd->classes == NULL)
        return NULL;
    if (fgd->classes->len == 0) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            _("it has no point class and no solid class but worldspawn"));
        sc_prefix_path(error, path);
        return NULL;
    }
    find_models(fgd, reader.finder);
    return g_steal_pointer(&fgd);
}

bool sc_fgd_read_models(ScFgd *fgd, float metres_per_cell, ScProgress *progress, GError **error)
{
    if (fgd->models->len == 0)
        return true;
    g_autofree const char **paths = g_new0(const char *, fgd->models->len + 1);
    for (guint i = 0; i < fgd->models->len; i++)
        paths[i] = fgd->models->pdata[i];
    g_autoptr(GError) failure = NULL;
    fgd->kit = sc_kit_read(paths, NULL, metres_per_cell, progress, &failure);
    if (fgd->kit == NULL)
        g_ptr_array_add(fgd->warnings, g_strdup(failure->message));
    for (guint i = 0; fgd->kit != NULL && i < fgd->kit->warnings->len; i++)
        g_ptr_array_add(fgd->warnings, g_strdup(fgd->kit->warnings->pdata[i]));
    return !sc_progress_cancelled(progress, error);
}

void sc_fgd_free(ScFgd *fgd)
{
    g_clear_pointer(&fgd->classes, g_ptr_array_unref);
    g_clear_pointer(&fgd->kit, sc_kit_free);
    g_ptr_array_unref(fgd->warnings);
    g_ptr_array_unref(fgd->models);
    g_free(fgd);
}

void sc_edit_add_fgd(ScEdit *edit, const ScFgd *fgd)
{
    for (guint i = 0; fgd->kit != NULL && i < fgd->kit->pieces->len; i++)
        g_array_unref(sc_edit_merge(edit, fgd->kit->pieces->pdata[i], 0));
    sc_edit_add_classes(edit, fgd->classes);
}
