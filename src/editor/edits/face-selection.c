#include "editor/edits/face-selection.h"

#define DATA_KEY "sc-face-selection"

typedef struct {
    ScId brush;
    ScPlane plane;
} FaceKey;

struct _ScFaceSelection {
    GObject parent;
    ScDocument *document;
    GArray *keys; /* FaceKey */
};

G_DEFINE_FINAL_TYPE(ScFaceSelection, sc_face_selection, G_TYPE_OBJECT)

static guint changed_signal;

static void finalize(GObject *object)
{
    g_array_unref(SC_FACE_SELECTION(object)->keys);
    G_OBJECT_CLASS(sc_face_selection_parent_class)->finalize(object);
}

static void sc_face_selection_class_init(ScFaceSelectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = g_signal_new("changed", SC_TYPE_FACE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void sc_face_selection_init(ScFaceSelection *selection)
{
    selection->keys = g_array_new(FALSE, FALSE, sizeof(FaceKey));
}

static ScFace face_for(const ScFaceSelection *selection, guint index)
{
    const FaceKey *key = &g_array_index(selection->keys, FaceKey, index);
    const ScBrush *brush = sc_brush_cast(
        sc_level_find(sc_document_level(selection->document), (ScKey){SC_KIND_BRUSH, key->brush}));
    g_autoptr(GArray) faces = brush != NULL ? sc_faces_of(brush) : NULL;
    for (guint i = 0; faces != NULL && i < faces->len; i++) {
        if (sc_planes_equal(sc_faces_at(faces, i)->plane, key->plane))
            return *sc_faces_at(faces, i);
    }
    return (ScFace){0};
}

static void on_level_changed(ScFaceSelection *selection, const ScChange *change)
{
    if (change->key_count == 0)
        sc_face_selection_clear(selection);
    if (change->cause == SC_CAUSE_LIGHT || (change->kinds & SC_KIND_BIT(SC_KIND_BRUSH)) == 0)
        return;
    const guint before = selection->keys->len;
    for (guint i = before; i-- > 0;) {
        if (face_for(selection, i).brush == NULL)
            g_array_remove_index(selection->keys, i);
    }
    if (selection->keys->len != before)
        g_signal_emit(selection, changed_signal, 0);
}

static void on_records_selected(ScFaceSelection *selection, ScSelection *records)
{
    if (sc_selection_count(records) > 0)
        sc_face_selection_clear(selection);
}

ScFaceSelection *sc_document_faces(ScDocument *document)
{
    ScFaceSelection *selection = g_object_get_data(G_OBJECT(document), DATA_KEY);
    if (selection != NULL)
        return selection;
    selection = g_object_new(SC_TYPE_FACE_SELECTION, NULL);
    selection->document = document;
    g_object_set_data_full(G_OBJECT(document), DATA_KEY, selection, g_object_unref);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_level_changed), selection,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_document_selection(document), "changed",
                            G_CALLBACK(on_records_selected), selection, G_CONNECT_SWAPPED);
    return selection;
}

GArray *sc_face_selection_get(const ScFaceSelection *selection)
{
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(ScFace));
    for (guint i = 0; i < selection->keys->len; i++) {
        const ScFace face = face_for(selection, i);
        if (face.brush != NULL)
            g_array_append_val(faces, face);
    }
    return faces;
}

ScFace sc_face_selection_first(const ScFaceSelection *selection)
{
    return selection->keys->len > 0 ? face_for(selection, 0) : (ScFace){0};
}

/* The number of keys when it is not selected. */
static guint index_of(const ScFaceSelection *selection, const ScFace *face)
{
    const FaceKey *keys = (const FaceKey *)selection->keys->data;
    guint index = 0;
    while (index < selection->keys->len &&
           (keys[index].brush != face->brush->tile.placed.record.id ||
            !sc_planes_equal(keys[index].plane, face->plane)))
        index++;
    return index;
}

bool sc_face_selection_contains(const ScFaceSelection *selection, const ScFace *face)
{
    return index_of(selection, face) < selection->keys->len;
}

void sc_face_selection_change(ScFaceSelection *selection, ScSelectMode mode, const ScFace *faces,
                              guint count)
{
    if (count == 0 && selection->keys->len == 0)
        return;
    if (mode == SC_SELECT_REPLACE)
        g_array_set_size(selection->keys, 0);
    for (const ScFace *face = faces; face != NULL && face < faces + count; face++) {
        const FaceKey key = {face->brush->tile.placed.record.id, face->plane};
        const guint index = index_of(selection, face);
        if (index == selection->keys->len && mode != SC_SELECT_REMOVE)
            g_array_append_val(selection->keys, key);
        else if (index < selection->keys->len &&
                 (mode == SC_SELECT_REMOVE || mode == SC_SELECT_TOGGLE))
            g_array_remove_index(selection->keys, index);
    }
    if (selection->keys->len > 0)
        sc_selection_clear(sc_document_selection(selection->document));
    g_signal_emit(selection, changed_signal, 0);
}

void sc_face_selection_clear(ScFaceSelection *selection)
{
    sc_face_selection_change(selection, SC_SELECT_REPLACE, NULL, 0);
}
