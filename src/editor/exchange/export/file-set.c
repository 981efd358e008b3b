#include "editor/exchange/export/file-set.h"

#include "model/file/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define FOLDER_MODE 0777
#define PERMISSION_BITS 0777
#define STAGE_PREFIX ".sconce-export-"
#define STAGE_PATTERN STAGE_PREFIX "XXXXXX"

/* A hidden folder beside the files, for their new and old versions. */
typedef struct {
    char *path;
    int lock; /* ends with the process, however that ends */
} Stage;

typedef struct {
    const char *path; /* as the caller gave it */
    char *target;     /* where its links lead */
    char *fresh, *old;
    bool existed, moved_aside, placed;
} Replacement;

typedef struct {
    GHashTable *stages; /* a folder to its Stage */
    GPtrArray *replacements;
    GPtrArray *made_folders;
} Transaction;

static void clear_file(gpointer data)
{
    const ScOutputFile *file = data;
    g_free(file->path);
    g_bytes_unref(file->contents);
}

GArray *sc_file_set_new(void)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(ScOutputFile));
    g_array_set_clear_func(files, clear_file);
    return files;
}

void sc_file_set_add(GArray *files, char *path, GBytes *contents)
{
    g_array_append_val(files, ((ScOutputFile){path, contents}));
}

static bool fail_with(int code, const char *path, GError **error)
{
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), "%s: %s",
                _("cannot be written"), g_strerror(code));
    sc_prefix_path(error, path);
    return false;
}

static int open_folder(const char *path)
{
    return g_open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC, 0);
}

static void remove_stage(const char *path)
{
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_unlink(file);
    }
    g_rmdir(path);
}

static void remove_abandoned_stages(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        if (!g_str_has_prefix(name, STAGE_PREFIX) || strlen(name) != strlen(STAGE_PATTERN))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const int lock = open_folder(path);
        if (lock < 0)
            continue;
        if (flock(lock, LOCK_EX | LOCK_NB) == 0)
            remove_stage(path);
        close(lock);
    }
}

static void free_stage(gpointer data)
{
    Stage *stage = data;
    remove_stage(stage->path);
    if (stage->lock >= 0)
        close(stage->lock);
    g_free(stage->path);
    g_free(stage);
}

/* NULL with errno set on failure. */
static const Stage *stage_in(const Transaction *transaction, const char *folder)
{
    Stage *stage = g_hash_table_lookup(transaction->stages, folder);
    if (stage == NULL)
        remove_abandoned_stages(folder);
    while (stage == NULL) {
        g_autofree char *path = g_build_filename(folder, STAGE_PATTERN, NULL);
        if (g_mkdtemp(path) == NULL)
            return NULL;
        const int lock = open_folder(path);
        flock(lock, LOCK_EX);
        stage = g_new(Stage, 1);
        *stage = (Stage){g_steal_pointer(&path), lock};
        /* Until the lock is taken, another export may remove the folder as abandoned. */
        if (g_file_test(stage->path, G_FILE_TEST_IS_DIR))
            g_hash_table_insert(transaction->stages, g_strdup(folder), stage);
        else
            g_clear_pointer(&stage, free_stage);
    }
    return stage;
}

static void free_replacement(gpointer data)
{
    Replacement *replacement = data;
    g_free(replacement->target);
    g_free(replacement->fresh);
    g_free(replacement->old);
    g_free(replacement);
}

/* Unlike realpath(), it follows a link to a file that is not there yet. The links must not loop. */
static char *follow_links(const char *path)
{
    g_autofree char *link = g_file_read_link(path, NULL);
    if (link == NULL)
        return g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *beside = g_build_filename(folder, link, NULL);
    return follow_links(g_path_is_absolute(link) ? link : beside);
}

/* The message names the user's file, and not the one in the stage. */
static bool write_fresh(const Replacement *replacement, GBytes *contents, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (sc_disk_write(replacement->fresh, contents, &failure))
        return true;
    g_autoptr(GString) message = g_string_new(failure->message);
    g_autofree char *staged = g_filename_display_name(replacement->fresh);
    g_autofree char *shown = g_filename_display_name(replacement->path);
    g_string_replace(message, staged, shown, 1);
    g_set_error_literal(error, failure->domain, failure->code, message->str);
    return false;
}

static bool stage_file(const Transaction *transaction, const ScOutputFile *file, GError **error)
{
    GStatBuf status;
    const bool exists = g_stat(file->path, &status) == 0;
    if (!exists && errno != ENOENT)
        return fail_with(errno, file->path, error);
    /* A pipe or a device has no old version to keep, and a folder fails here. */
    if (exists && !S_ISREG(status.st_mode))
        return sc_disk_write(file->path, file->contents, error);
    /* A rename would succeed on a read-only file. */
    if (exists && g_access(file->path, W_OK) != 0)
        return fail_with(errno, file->path, error);
    g_autofree char *target = follow_links(file->path);
    g_autofree char *folder = g_path_get_dirname(target);
    const Stage *stage = stage_in(transaction, folder);
    if (stage == NULL)
        return fail_with(errno, file->path, error);
    const guint number = transaction->replacements->len;
    Replacement *replacement = g_new(Replacement, 1);
    *replacement = (Replacement){
        .path = file->path,
        .target = g_steal_pointer(&target),
        .fresh = g_strdup_printf("%s/new-%u", stage->path, number),
        .old = g_strdup_printf("%s/old-%u", stage->path, number),
        .existed = exists,
    };
    g_ptr_array_insert(transaction->replacements, 0, replacement);
    if (!write_fresh(replacement, file->contents, error))
        return false;
    if (exists)
        g_chmod(replacement->fresh, (int)(status.st_mode & PERMISSION_BITS));
    return true;
}

/* If this fails, so does the file's write, which says why. */
static void make_subfolder(const Transaction *transaction, const char *path, const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(path);
    if (!g_str_equal(parent, folder) && g_mkdir(parent, FOLDER_MODE) == 0)
        g_ptr_array_add(transaction->made_folders, g_steal_pointer(&parent));
}

static bool commit(const GPtrArray *replacements, GError **error)
{
    for (guint i = 0; i < replacements->len; i++) {
        Replacement *each = replacements->pdata[i];
        /* Nothing can fail after the last, so that one is replaced in a single step. */
        if (each->existed && i + 1 < replacements->len) {
            each->moved_aside = g_rename(each->target, each->old) == 0;
            if (!each->moved_aside)
                return fail_with(errno, each->path, error);
        }
        each->placed = g_rename(each->fresh, each->target) == 0;
        if (!each->placed)
            return fail_with(errno, each->path, error);
    }
    return true;
}

static void roll_back(const GPtrArray *replacements)
{
    for (guint i = replacements->len; i-- > 0;) {
        const Replacement *each = replacements->pdata[i];
        if (each->moved_aside)
            g_rename(each->old, each->target);
        else if (each->placed)
            g_unlink(each->target);
    }
}

static const int ending_signals[] = {SIGTERM, SIGHUP, SIGINT};
static volatile sig_atomic_t held_signal;

static void hold_signal(int number)
{
    held_signal = number;
}

static void swap_handlers(void (*from)(int), void (*to)(int))
{
    for (size_t i = 0; i < G_N_ELEMENTS(ending_signals); i++) {
        struct sigaction action;
        if (sigaction(ending_signals[i], NULL, &action) == 0 && action.sa_handler == from)
            sigaction(ending_signals[i],
                      &(struct sigaction){.sa_handler = to, .sa_flags = SA_RESTART}, NULL);
    }
}

/* A signal that would end the program waits until the files are all new or all old. A mask would
 * hold it off only this thread. */
static bool commit_or_roll_back(const GPtrArray *replacements, GError **error)
{
    static GMutex mutex;
    g_mutex_lock(&mutex);
    swap_handlers(SIG_DFL, hold_signal);
    const bool done = commit(replacements, error);
    if (!done)
        roll_back(replacements);
    swap_handlers(hold_signal, SIG_DFL);
    if (held_signal != 0)
        raise(held_signal);
    g_mutex_unlock(&mutex);
    return done;
}

bool sc_file_set_write(const GArray *files, const char *folder, GError **error)
{
    g_autoptr(GHashTable) stages =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_stage);
    g_autoptr(GPtrArray) replacements = g_ptr_array_new_with_free_func(free_replacement);
    g_autoptr(GPtrArray) made_folders = g_ptr_array_new_with_free_func(g_free);
    const Transaction transaction = {stages, replacements, made_folders};
    bool staged = true;
    /* From the last, the main one, so that a fault of the whole folder is told by its name. */
    for (guint i = files->len; staged && i-- > 0;) {
        const ScOutputFile *file = &g_array_index(files, ScOutputFile, i);
        make_subfolder(&transaction, file->path, folder);
        staged = stage_file(&transaction, file, error);
    }
    if (staged && commit_or_roll_back(replacements, error))
        return true;
    g_hash_table_remove_all(stages);
    for (guint i = 0; i < made_folders->len; i++)
        g_rmdir(made_folders->pdata[i]);
    return false;
}
