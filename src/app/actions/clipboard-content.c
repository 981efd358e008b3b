#include "app/actions/clipboard-content.h"

#include "model/file/level-json.h"

struct _ScClipboardContent {
    GdkContentProvider parent;
    /* One of these is NULL. */
    ScLevel *level;
    ScCut *cut;
};

G_DEFINE_FINAL_TYPE(ScClipboardContent, sc_clipboard_content, GDK_TYPE_CONTENT_PROVIDER)

static GdkContentFormats *ref_formats(GdkContentProvider *provider)
{
    return gdk_content_formats_new((const char *[]){SC_CLIPBOARD_CONTENT_MIME_TYPE}, 1);
}

static void make_text(GTask *task, gpointer content, gpointer data, GCancellable *cancellable)
{
    g_task_return_pointer(task, sc_level_to_json(sc_clipboard_content_level(content)),
                          (GDestroyNotify)g_bytes_unref);
}

static void on_written(GObject *stream, GAsyncResult *result, gpointer data)
{
    g_autoptr(GTask) task = data;
    GError *error = NULL;
    if (g_output_stream_splice_finish(G_OUTPUT_STREAM(stream), result, &error) >= 0)
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_text_made(GObject *content, GAsyncResult *result, gpointer task)
{
    g_autoptr(GBytes) text = g_task_propagate_pointer(G_TASK(result), NULL);
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_bytes(text);
    g_output_stream_splice_async(g_task_get_task_data(task), source, G_OUTPUT_STREAM_SPLICE_NONE,
                                 G_PRIORITY_DEFAULT, g_task_get_cancellable(task), on_written,
                                 task);
}

static void write_async(GdkContentProvider *provider, const char *mime_type, GOutputStream *stream,
                        int priority, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer data)
{
    GTask *task = g_task_new(provider, cancellable, callback, data);
    g_task_set_task_data(task, g_object_ref(stream), g_object_unref);
    g_autoptr(GTask) making = g_task_new(provider, NULL, on_text_made, task);
    g_task_run_in_thread(making, make_text);
}

static gboolean write_finish(GdkContentProvider *provider, GAsyncResult *result, GError **error)
{
    return g_task_propagate_boolean(G_TASK(result), error);
}

static void finalize(GObject *object)
{
    sc_level_free(SC_CLIPBOARD_CONTENT(object)->level);
    g_clear_pointer(&SC_CLIPBOARD_CONTENT(object)->cut, sc_cut_free);
    G_OBJECT_CLASS(sc_clipboard_content_parent_class)->finalize(object);
}

static void sc_clipboard_content_class_init(ScClipboardContentClass *klass)
{
    GdkContentProviderClass *provider_class = GDK_CONTENT_PROVIDER_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    provider_class->ref_formats = ref_formats;
    provider_class->write_mime_type_async = write_async;
    provider_class->write_mime_type_finish = write_finish;
}

static void sc_clipboard_content_init(ScClipboardContent *content)
{
}

ScClipboardContent *sc_clipboard_content_new(ScLevel *level)
{
    ScClipboardContent *content = g_object_new(SC_TYPE_CLIPBOARD_CONTENT, NULL);
    content->level = level;
    return content;
}

ScClipboardContent *sc_clipboard_content_new_cut(ScCut *cut)
{
    ScClipboardContent *content = g_object_new(SC_TYPE_CLIPBOARD_CONTENT, NULL);
    content->cut = cut;
    return content;
}

const ScLevel *sc_clipboard_content_level(const ScClipboardContent *content)
{
    return content->cut != NULL ? sc_cut_level(content->cut) : content->level;
}

const ScCut *sc_clipboard_content_cut(const ScClipboardContent *content)
{
    return content->cut;
}
