#include "editor/edits/images.h"

#include "editor/edits/merge.h"

void sc_edit_use_image(ScEdit *edit, ScTexture *texture, const ScKey *keys, guint count)
{
    g_autoptr(ScTexture) image = texture;
    ScId material = SC_NO_ID;
    ScId shared = SC_NO_ID;
    for (guint i = 0; i < count; i++) {
        const ScRecord *record = sc_level_find(sc_edit_level(edit), keys[i]);
        if (sc_brush_cast(record) != NULL) {
            if (material == SC_NO_ID)
                material =
                    sc_edit_add_image_material(edit, (ScTexture *)sc_record_copy(&image->record));
            SC_EDIT(ScBrush, edit, record)->form.material = material;
        } else if (sc_object_cast(record) != NULL || sc_material_cast(record) != NULL) {
            if (shared == SC_NO_ID)
                shared = sc_edit_add_shared(edit, sc_record_copy(&image->record));
            if (record->kind == SC_KIND_OBJECT)
                SC_EDIT(ScObject, edit, record)->sprite = shared;
            else
                SC_EDIT(ScMaterial, edit, record)->texture = shared;
        }
    }
}
