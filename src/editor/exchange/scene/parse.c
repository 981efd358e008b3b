#include "editor/exchange/scene/parse.h"

#include "editor/exchange/gltf/gltf.h"
#include "editor/exchange/scene/gltf-input.h"
#include "editor/exchange/scene/input-file.h"
#include "editor/exchange/scene/obj-input.h"
#include "editor/exchange/scene/text-input.h"
#include "model/file/disk.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <glib/gi18n.h>
#include <string.h>

typedef struct {
    struct aiFileIO io; /* first, so that the callbacks find the rest */
    ScSource *source;
    char *scene_name; /* without a folder, so that other files are asked for as they are named */
    GBytes *scene;
    GHashTable *files; /* the path of any other file to its GBytes */
    char *missing;     /* the first name that led to no file */
} Server;

typedef struct {
    struct aiFile file; /* first, likewise */
    GBytes *bytes;      /* the server's */
    size_t position;
} OpenFile;

static size_t read_file(struct aiFile *file, char *out, size_t size, size_t count)
{
    OpenFile *open = (OpenFile *)file;
    const size_t left = g_bytes_get_size(open->bytes) - open->position;
    const size_t whole = size > 0 ? MIN(count, left / size) : 0;
    if (whole > 0)
        memcpy(out, (const char *)g_bytes_get_data(open->bytes, NULL) + open->position,
               whole * size);
    open->position += whole * size;
    return whole;
}

static size_t tell_position(struct aiFile *file)
{
    return ((OpenFile *)file)->position;
}

static size_t tell_size(struct aiFile *file)
{
    return g_bytes_get_size(((OpenFile *)file)->bytes);
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    /* A step back arrives as a huge number, and wraps round. */
    size_t position = offset;
    if (origin != aiOrigin_SET)
        position += origin == aiOrigin_CUR ? tell_position(file) : tell_size(file);
    if (position > tell_size(file))
        return aiReturn_FAILURE;
    ((OpenFile *)file)->position = position;
    return aiReturn_SUCCESS;
}

static GBytes *load_companion(ScSource *source, const char *path)
{
    g_autoptr(GBytes) bytes = sc_input_file_read(source->status, path, NULL);
    if (bytes == NULL)
        return NULL;
    if (source->format != SC_FORMAT_OBJ)
        return g_steal_pointer(&bytes);
    sc_finder_add_folder_of(source->finder, path, "");
    return sc_text_input_mtl(bytes, source->mtl_entries);
}

static GBytes *find_bytes(Server *server, const char *name)
{
    if (g_str_equal(sc_reference_name(name), server->scene_name))
        return server->scene;
    g_autofree char *path = sc_finder_find(server->source->finder, name);
    GBytes *bytes = path != NULL ? g_hash_table_lookup(server->files, path) : NULL;
    if (path != NULL && bytes == NULL && (bytes = load_companion(server->source, path)) != NULL)
        g_hash_table_insert(server->files, g_steal_pointer(&path), bytes);
    if (bytes == NULL && server->missing == NULL)
        server->missing = sc_reference_to_utf8(sc_reference_name(name));
    return bytes;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode)
{
    GBytes *bytes = mode[0] == 'r' ? find_bytes((Server *)io, name) : NULL;
    if (bytes == NULL)
        return NULL;
    OpenFile *open = g_new(OpenFile, 1);
    *open = (OpenFile){
        .file = {.ReadProc = read_file,
                 .TellProc = tell_position,
                 .FileSizeProc = tell_size,
                 .SeekProc = seek},
        .bytes = bytes,
    };
    return &open->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    g_free(file);
}

static void clear_server(Server *server)
{
    g_free(server->scene_name);
    g_bytes_unref(server->scene);
    g_hash_table_unref(server->files);
    g_free(server->missing);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Server, clear_server)

static bool prepare_scene(Server *server, GError **error)
{
    ScSource *source = server->source;
    g_autoptr(GBytes) file = sc_input_file_read(source->status, source->path, error);
    if (file == NULL)
        return false;
    const bool gltf = source->format == SC_FORMAT_GLTF;
    server->scene = gltf ? sc_gltf_input_prepare(source, file, error)
                         : sc_text_input_scene(file, source->format, error);
    if (server->scene == NULL)
        return false;
    if (source->format == SC_FORMAT_OBJ)
        sc_obj_input_check_end(&server->scene, source->notes);
    const char *gltf_suffix = sc_glb_has_magic(server->scene) ? ".glb" : ".gltf";
    /* Assimp guesses at STEM.mtl for an OBJ file, and trips over odd characters in any name. */
    g_autofree char *stem = sc_path_stem(source->path);
    g_autofree char *suffix = g_ascii_strdown(gltf ? gltf_suffix : strrchr(source->path, '.'), -1);
    server->scene_name = g_strconcat(g_strdelimit(g_strchug(stem), "\\%", '_'), suffix, NULL);
    return true;
}

bool sc_source_parse(ScSource *source, GError **error)
{
    g_auto(Server) server = {
        .io = {open_file, close_file},
        .source = source,
        .files =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
    };
    if (!prepare_scene(&server, error))
        return false;
    sc_progress_set(source->status->progress, SC_PARSED_FRACTION / 4);

    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    source->scene = aiImportFileExWithProperties(server.scene_name, aiProcess_Triangulate,
                                                 &server.io, settings);
    aiReleasePropertyStore(settings);
    g_atomic_int_set(&source->status->parsed, true);
    sc_progress_set(source->status->progress, SC_PARSED_FRACTION);

    if (source->scene == NULL) {
        g_autofree char *cause = sc_reference_to_utf8(aiGetErrorString());
        return sc_fail(error, SC_ERROR_INVALID,
                       _("the file is damaged, or not what its name says (%s)"), g_strstrip(cause));
    }
    if (source->format == SC_FORMAT_OBJ && server.missing != NULL &&
        g_hash_table_size(server.files) == 0)
        sc_notes_name(source->notes, SC_NOTE_MISSING_LIBRARY, server.missing);
    return true;
}
