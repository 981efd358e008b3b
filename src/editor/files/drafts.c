#include "editor/files/drafts.h"

#include "editor/files/level-file.h"
#include "model/file/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define FOLDER_MODE 0700
#define LEVEL_NAME "level.sconce"
#define ORIGIN_NAME "origin.ini"
#define GROUP "draft"

struct ScDraft {
    char *folder;
    int lock; /* the open folder, or -1 */
    bool discarded;
    ScDraftOrigin origin;
};

char *sc_drafts_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "sconce", "drafts", NULL);
}

static ScDraft *draft_at(const char *parent, const char *name)
{
    ScDraft *draft = g_atomic_rc_box_new0(ScDraft);
    draft->folder = g_build_filename(parent, name, NULL);
    draft->lock = -1;
    return draft;
}

ScDraft *sc_draft_new(const char *folder)
{
    g_autofree char *name = g_uuid_string_random();
    return draft_at(folder, name);
}

ScDraft *sc_draft_ref(ScDraft *draft)
{
    return g_atomic_rc_box_acquire(draft);
}

static void remove_files(const ScDraft *draft)
{
    g_autoptr(GDir) folder = g_dir_open(draft->folder, 0, NULL);
    const char *name = NULL;
    while (folder != NULL && (name = g_dir_read_name(folder)) != NULL)
        unlinkat(draft->lock, name, 0);
    g_rmdir(draft->folder);
}

static void unlock(ScDraft *draft)
{
    if (draft->lock >= 0)
        close(draft->lock);
    draft->lock = -1;
}

static void clear_draft(gpointer data)
{
    ScDraft *draft = data;
    if (draft->discarded && draft->lock >= 0)
        remove_files(draft);
    unlock(draft);
    sc_draft_origin_clear(&draft->origin);
    g_free(draft->folder);
}

void sc_draft_unref(ScDraft *draft)
{
    g_atomic_rc_box_release_full(draft, clear_draft);
}

void sc_draft_discard(ScDraft *draft)
{
    draft->discarded = true;
}

/* A file system without locks counts as locked: offering a draft twice beats having none. */
static bool lock(ScDraft *draft)
{
    unlock(draft);
    draft->lock = g_open(draft->folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC, 0);
    return draft->lock >= 0 && (flock(draft->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
}

/* Also when something has swept the folder away since the last write. */
static bool make_folder(ScDraft *draft, GError **error)
{
    if (draft->lock >= 0 && g_file_test(draft->folder, G_FILE_TEST_IS_DIR))
        return true;
    if (g_mkdir_with_parents(draft->folder, FOLDER_MODE) == 0 && lock(draft))
        return true;
    const int code = errno;
    unlock(draft);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("cannot be made: %s"),
                g_strerror(code));
    sc_prefix_path(error, draft->folder);
    return false;
}

static GBytes *origin_text(const ScDraftOrigin *origin)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_key_file_set_string(keys, GROUP, "title", origin->title);
    if (origin->path != NULL) {
        g_autofree char *uri = g_filename_to_uri(origin->path, NULL, NULL);
        g_key_file_set_string(keys, GROUP, "file", uri);
    }
    if (origin->stamp != NULL)
        g_key_file_set_string(keys, GROUP, "stamp", origin->stamp);
    char *text = g_key_file_to_data(keys, NULL, NULL);
    return g_bytes_new_take(text, strlen(text));
}

bool sc_draft_write(ScDraft *draft, const ScLevel *level, const ScDraftOrigin *origin,
                    GError **error)
{
    g_autofree char *origin_path = g_build_filename(draft->folder, ORIGIN_NAME, NULL);
    g_autofree char *level_path = g_build_filename(draft->folder, LEVEL_NAME, NULL);
    g_autoptr(GBytes) text = origin_text(origin);
    if (!make_folder(draft, error) || !sc_disk_write_copy(origin_path, text, NULL, error))
        return false;
    g_autoptr(GBytes) json = sc_level_to_file_bytes(level, level_path, error);
    return json != NULL && sc_disk_write_copy(level_path, json, NULL, error);
}

/* False when there is no level in it. Without its origin the level is still worth having. */
static bool read_origin(ScDraft *draft)
{
    g_autofree char *origin_path = g_build_filename(draft->folder, ORIGIN_NAME, NULL);
    g_autofree char *level_path = g_build_filename(draft->folder, LEVEL_NAME, NULL);
    GStatBuf status;
    if (g_stat(level_path, &status) != 0)
        return false;
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_key_file_load_from_file(keys, origin_path, G_KEY_FILE_NONE, NULL);
    g_autofree char *uri = g_key_file_get_string(keys, GROUP, "file", NULL);
    char *title = g_key_file_get_string(keys, GROUP, "title", NULL);
    draft->origin = (ScDraftOrigin){
        .title = title != NULL ? title : g_strdup(_("Untitled")),
        .path = uri != NULL ? g_filename_from_uri(uri, NULL, NULL) : NULL,
        .stamp = g_key_file_get_string(keys, GROUP, "stamp", NULL),
        .time = status.st_mtime,
    };
    return true;
}

static int compare_newest_first(gconstpointer a, gconstpointer b)
{
    const gint64 first = (*(ScDraft *const *)a)->origin.time;
    const gint64 second = (*(ScDraft *const *)b)->origin.time;
    return (first < second) - (first > second);
}

GPtrArray *sc_drafts_find_orphaned(const char *folder)
{
    GPtrArray *drafts = g_ptr_array_new_with_free_func((GDestroyNotify)sc_draft_unref);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (entries != NULL && (name = g_dir_read_name(entries)) != NULL) {
        g_autoptr(ScDraft) draft = draft_at(folder, name);
        if (!g_uuid_string_is_valid(name) || !lock(draft))
            continue;
        if (read_origin(draft))
            g_ptr_array_add(drafts, g_steal_pointer(&draft));
        else
            sc_draft_discard(draft);
    }
    g_ptr_array_sort(drafts, compare_newest_first);
    return drafts;
}

const ScDraftOrigin *sc_draft_origin(const ScDraft *draft)
{
    return &draft->origin;
}

ScLevel *sc_draft_open(const ScDraft *draft, GError **error)
{
    g_autofree char *path = g_build_filename(draft->folder, LEVEL_NAME, NULL);
    return sc_level_open(path, error);
}

void sc_draft_origin_clear(ScDraftOrigin *origin)
{
    g_clear_pointer(&origin->title, g_free);
    g_clear_pointer(&origin->path, g_free);
    g_clear_pointer(&origin->stamp, g_free);
}
