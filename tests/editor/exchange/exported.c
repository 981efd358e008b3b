#include "editor/exchange/exported.h"

#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "support/support.h"

ScLevel *test_level(const char *name)
{
    g_autofree char *file = g_strdup_printf("tests/editor/exchange/levels/%s.sconce", name);
    g_autofree char *path = source_path(file);
    g_autoptr(GError) error = NULL;
    ScLevel *level = sc_level_open(path, &error);
    assert_no_error(error);
    return level;
}

ScExportStats export_scratch(const ScLevel *level, const char *name, ScExportOptions options)
{
    g_autofree char *path = scratch_path(name);
    g_autoptr(GError) error = NULL;
    ScExportStats stats = {0};
    sc_export(level, path, options, NULL, &stats, &error);
    assert_no_error(error);
    return stats;
}

Exported export_level(ScLevel *level, ScExportOptions options)
{
    Exported file = {level, export_scratch(level, "out.glb", options)};
    g_autofree char *path = scratch_path("out.glb");
    g_autoptr(GBytes) bytes = sc_disk_read(path, NULL);
    g_autoptr(GBytes) text = NULL;
    ck_assert(sc_glb_unpack(bytes, &text, &file.binary, NULL));
    file.json = sc_json_parse_object(text, NULL);
    return file;
}

void clear_exported(Exported *file)
{
    sc_level_free(file->level);
    json_object_put(file->json);
    g_bytes_unref(file->binary);
}

json_object *at(json_object *json, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *pointer = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_object *found = NULL;
    return json_pointer_get(json, pointer, &found) == 0 ? found : NULL;
}

void assert_json(json_object *value, const char *wanted)
{
    g_autofree char *text = g_strdelimit(g_strdup(wanted), "'", '"');
    ck_assert_str_eq(sc_json_text(value), text);
}

json_object *follow(const Exported *file, const char *list, json_object *index)
{
    ck_assert_ptr_nonnull(index);
    return at(file->json, "/%s/%d", list, json_object_get_int(index));
}

json_object *primitive_of(const Exported *file, int node, int index)
{
    return at(follow(file, "meshes", at(file->json, "/nodes/%d/mesh", node)), "/primitives/%d",
              index);
}

json_object *accessor_of(const Exported *file, int node, const char *pointer)
{
    return follow(file, "accessors", at(primitive_of(file, node, 0), "%s", pointer));
}

gconstpointer data_of(const Exported *file, json_object *accessor)
{
    json_object *view = follow(file, "bufferViews", at(accessor, "/bufferView"));
    return (const char *)g_bytes_get_data(file->binary, NULL) +
           json_object_get_int(at(view, "/byteOffset")) +
           json_object_get_int(at(accessor, "/byteOffset"));
}
