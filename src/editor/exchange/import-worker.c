/* The child process: reads one scene and writes the level to its parent. */
#include "editor/exchange/import-protocol.h"
#include "editor/exchange/import.h"
#include "editor/exchange/provenance.h"
#include "editor/exchange/scene/scene.h"
#include "editor/files/level-file.h"
#include "model/file/level-json.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define WATCH_INTERVAL_MS 40
#define MEGABYTE (1024.0 * 1024)
/* A damaged count can make a reader fill memory or loop for ever. While it reads, it gets this
 * much, and more for each megabyte of the files. Sound files take a tenth of that or less. */
#define BASE_MEGABYTES 1024
#define MEGABYTES_PER_MEGABYTE 200
#define BASE_SECONDS 20
#define SECONDS_PER_MEGABYTE 3
/* Of the machine's memory, at any time. */
#define MAX_MEMORY_SHARE 0.6
/* Of the parent's progress; the rest is for passing the level on. */
#define OWN_SHARE 0.9

typedef struct {
    FILE *out;
    ScSceneStatus status;
} Worker;

static void send_line(FILE *out, ScWorkerLine kind, const char *text)
{
    g_autofree char *valid = kind == SC_LINE_REFUSED ? g_strdup(text) : g_utf8_make_valid(text, -1);
    g_autofree char *escaped = g_strescape(valid, NULL);
    fprintf(out, "%c%s\n", kind, escaped);
    fflush(out);
}

static void send_lines(FILE *out, ScWorkerLine kind, GStrv texts)
{
    for (size_t i = 0; texts != NULL && texts[i] != NULL; i++)
        send_line(out, kind, texts[i]);
}

static void send_number(FILE *out, ScWorkerLine kind, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    send_line(out, kind, g_ascii_dtostr(text, sizeof text, number));
}

/* Nothing here needs tidying up, and after Assimp has failed it may not be safe to try. */
G_GNUC_NORETURN static void end_with_error(FILE *out, ScErrorCode code, const char *message)
{
    g_autofree char *text = g_strdup_printf("%d%s", code, message);
    send_line(out, SC_LINE_ERROR, text);
    _exit(EXIT_FAILURE);
}

static double megabytes_in_use(void)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/self/statm", &text, NULL, NULL))
        return 0;
    /* The second number is the resident pages. */
    char *second = NULL;
    g_ascii_strtod(text, &second);
    return g_ascii_strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) / MEGABYTE;
}

static void enforce_limits(Worker *worker)
{
    const double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    const double used = megabytes_in_use();
    if (used > MAX_MEMORY_SHARE * machine / MEGABYTE)
        end_with_error(worker->out, SC_ERROR_FAILED,
                       _("importing it needs more memory than this computer has"));
    if (g_atomic_int_get(&worker->status.parsed))
        return;
    const double size = g_atomic_int_get(&worker->status.kilobytes_read) / 1024.0;
    if (used > BASE_MEGABYTES + MEGABYTES_PER_MEGABYTE * size)
        end_with_error(worker->out, SC_ERROR_INVALID,
                       _("reading it takes far more memory than its size explains; the file is "
                         "probably damaged"));
    if ((double)clock() / CLOCKS_PER_SEC > BASE_SECONDS + SECONDS_PER_MEGABYTE * size)
        end_with_error(worker->out, SC_ERROR_INVALID,
                       _("reading it does not come to an end; the file is probably damaged"));
}

static gpointer watch(gpointer data)
{
    Worker *worker = data;
    struct pollfd parent = {STDIN_FILENO, POLLIN};
    while (poll(&parent, 1, WATCH_INTERVAL_MS) <= 0) {
        enforce_limits(worker);
        send_number(worker->out, SC_LINE_PROGRESS,
                    OWN_SHARE * sc_progress_fraction(worker->status.progress));
    }
    _exit(EXIT_FAILURE);
}

G_GNUC_NORETURN static void end_with_result(FILE *out, const ScImport *import)
{
    g_autoptr(GBytes) json = sc_level_to_json(import->level);
    /* Never unlocked, so that no line of progress lands inside the level. */
    flockfile(out);
    send_lines(out, SC_LINE_WARNING, import->warnings);
    send_lines(out, SC_LINE_DIGEST, import->warning_digests);
    send_lines(out, SC_LINE_REFUSED, import->refused);
    send_lines(out, SC_LINE_COLOR_LAYER, import->color_layers);
    if (import->rig != NULL) {
        g_autofree char *rig =
            g_base64_encode(g_variant_get_data(import->rig), g_variant_get_size(import->rig));
        send_line(out, SC_LINE_RIG, rig);
    }
    if (import->lit)
        send_line(out, SC_LINE_LIT, "");
    send_number(out, SC_LINE_CELL_SIZE, import->cell_size);
    send_number(out, SC_LINE_WIDTH, import->width);
    send_number(out, SC_LINE_LEVEL, (double)g_bytes_get_size(json));
    fwrite(g_bytes_get_data(json, NULL), 1, g_bytes_get_size(json), out);
    _exit(fflush(out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

void sc_import_run_worker_if_asked(int argc, char **argv)
{
    if (argc < SC_WORKER_ALLOWED || !g_str_equal(argv[1], SC_IMPORT_WORKER_COMMAND))
        return;
    /* Whatever a library prints must not mix with the reply. */
    Worker worker = {fdopen(dup(STDOUT_FILENO), "w"), {sc_progress_new()}};
    if (worker.out == NULL || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        _exit(EXIT_FAILURE);
    worker.status.files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    /* A crash is an expected way to fail, and should leave no core file. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setlocale(LC_NUMERIC, "C");
    g_thread_unref(g_thread_new("sconce-watch", watch, &worker));

    ScImportOptions options = {
        .cell_size = (float)g_ascii_strtod(argv[SC_WORKER_CELL_SIZE], NULL),
        .max_edge = (float)g_ascii_strtod(argv[SC_WORKER_MAX_EDGE], NULL),
        .textures = argv[SC_WORKER_TEXTURES][0] != '\0' ? argv[SC_WORKER_TEXTURES] : NULL,
        .as_piece = argv[SC_WORKER_AS_PIECE][0] != '\0',
        .as_character = argv[SC_WORKER_AS_CHARACTER][0] != '\0',
        .editable = argv[SC_WORKER_EDITABLE][0] != '\0',
        .color_layer = argv[SC_WORKER_COLOR_LAYER][0] != '\0' ? argv[SC_WORKER_COLOR_LAYER] : NULL,
        .allowed = (const char *const *)argv + SC_WORKER_ALLOWED,
    };
    GError *error = NULL;
    const char *path = argv[SC_WORKER_PATH];
    const ScImporter *importer = sc_importer_for(path);
    const ScImport *import = (importer != NULL && importer->import != NULL
                                  ? importer->import
                                  : sc_scene_import)(path, &options, &worker.status, &error);
    if (import != NULL) {
        options.cell_size = import->cell_size;
        options.editable |= import->original != NULL;
    }
    send_lines(worker.out, SC_LINE_REFUSED, worker.status.refused);
    /* A character is no part of a level, so nothing of it is reloaded. */
    if (import != NULL && !options.as_character)
        sc_level_resolve_sources(import->level);
    if (import == NULL ||
        (!options.as_character &&
         !sc_provenance_record(import->level, path, &options, worker.status.files, &error)))
        end_with_error(worker.out, error->domain == SC_ERROR ? error->code : SC_ERROR_INVALID,
                       error->message);
    if (import->original != NULL)
        sc_provenance_change(import->level)->original = g_bytes_ref(import->original);
    end_with_result(worker.out, import);
}
