/* Adding, applying and replacing materials, and the commands for the textures of faces. */
#include "app/actions/actions.h"
#include "app/files/chooser.h"
#include "app/files/materials.h"
#include "editor/edits/blockout.h"
#include "editor/edits/face-selection.h"
#include "editor/edits/materials.h"
#include "editor/edits/texturing.h"

#include <glib/gi18n.h>

static void add_materials(ScWorkspace *workspace)
{
    sc_choose_file(workspace, &(ScFileRequest){_("Add Materials"), SC_FILES_IMAGES | SC_FILES_WADS,
                                               .several = true, .chosen = sc_add_materials});
}

static void add_material_folder(ScWorkspace *workspace)
{
    sc_choose_file(workspace, &(ScFileRequest){_("Add a Folder of Images"), SC_FILES_FOLDERS,
                                               .chosen = sc_add_materials});
}

static ScFaceSelection *face_selection(const ScWorkspace *workspace)
{
    return sc_document_faces(sc_workspace_document(workspace));
}

/* Those that are selected or in a selected group, and not locked. The list owns none. */
static GPtrArray *selected_brushes(const ScWorkspace *workspace)
{
    GPtrArray *brushes = g_ptr_array_new();
    g_autoptr(GArray) keys = sc_workspace_selected_tiles(workspace);
    for (guint i = 0; i < keys->len; i++) {
        const ScBrush *brush = sc_brush_cast(
            sc_level_find(sc_workspace_level(workspace), g_array_index(keys, ScKey, i)));
        if (brush != NULL && !brush->tile.placed.locked)
            g_ptr_array_add(brushes, SC_RECORD(brush));
    }
    return brushes;
}

/* The selected faces, or those of the selected brushes. NULL, with a notice, if there are none. */
static GArray *selected_faces(ScWorkspace *workspace)
{
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    g_autoptr(GArray) faces = sc_face_selection_get(face_selection(workspace));
    g_autoptr(GPtrArray) brushes = selected_brushes(workspace);
    for (guint i = 0; i < brushes->len; i++) {
        g_autoptr(GArray) own = sc_faces_of(brushes->pdata[i]);
        g_array_append_vals(faces, own->data, own->len);
    }
    if (faces->len > 0)
        return g_steal_pointer(&faces);
    sc_workspace_notify(workspace, _("Select faces or brushes first"));
    return NULL;
}

static void change_textures(ScWorkspace *workspace, ScTextureChangeKind kind)
{
    g_autoptr(GArray) faces = selected_faces(workspace);
    if (faces == NULL)
        return;
    ScEdit *edit = sc_workspace_edit(workspace, sc_texture_change_name(kind));
    sc_edit_change_textures(edit, faces, &(ScTextureChange){kind, .box = SC_WHOLE_TEXTURE});
    sc_workspace_apply(workspace, edit);
}

static void flip_across(ScWorkspace *workspace)
{
    change_textures(workspace, SC_TEXTURE_FLIP_ACROSS);
}

static void flip_down(ScWorkspace *workspace)
{
    change_textures(workspace, SC_TEXTURE_FLIP_DOWN);
}

static void fit(ScWorkspace *workspace)
{
    change_textures(workspace, SC_TEXTURE_FIT);
}

static void align_to_face(ScWorkspace *workspace)
{
    change_textures(workspace, SC_TEXTURE_ALIGN_TO_FACE);
}

static void align_to_level(ScWorkspace *workspace)
{
    change_textures(workspace, SC_TEXTURE_ALIGN_TO_LEVEL);
}

static void lock(ScWorkspace *workspace)
{
    change_textures(workspace, SC_TEXTURE_LOCK);
}

/* An edit in which the current material exists. NULL, with a notice, on failure. */
static ScEdit *edit_with_material(ScWorkspace *workspace, const char *name, ScId *material)
{
    g_autoptr(ScEdit) edit = sc_workspace_edit(workspace, name);
    g_autoptr(GError) error = NULL;
    *material = sc_toolbox_options(sc_workspace_toolbox(workspace)).material;
    if (*material != SC_NO_ID || sc_edit_blockout_material(edit, material, &error))
        return g_steal_pointer(&edit);
    sc_workspace_notify(workspace, "%s", error->message);
    return NULL;
}

static void apply_material(ScWorkspace *workspace)
{
    g_autoptr(GArray) faces = selected_faces(workspace);
    ScId material = SC_NO_ID;
    ScEdit *edit =
        faces != NULL ? edit_with_material(workspace, _("Apply Material"), &material) : NULL;
    if (edit == NULL)
        return;
    g_autoptr(GPtrArray) brushes = selected_brushes(workspace);
    for (guint i = 0; i < brushes->len; i++)
        sc_edit_set_brush_material(edit, brushes->pdata[i], material);
    for (guint i = 0; brushes->len == 0 && i < faces->len; i++)
        sc_edit_set_face_material(edit, sc_faces_at(faces, i), material);
    sc_workspace_apply(workspace, edit);
}

static void replace_material(ScWorkspace *workspace)
{
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    const ScFace face = sc_face_selection_first(face_selection(workspace));
    if (face.brush == NULL ||
        face.material == sc_toolbox_options(sc_workspace_toolbox(workspace)).material) {
        sc_workspace_notify(workspace, _("Ctrl+click a face with the Texture tool, and then choose "
                                         "the material that replaces its own"));
        return;
    }
    ScId material = SC_NO_ID;
    ScEdit *edit = edit_with_material(workspace, _("Replace Material"), &material);
    if (edit == NULL)
        return;
    sc_edit_replace_material(edit, face.material, material);
    sc_workspace_apply(workspace, edit);
}

static void edit_material(const ScActions *actions)
{
    ScWorkspace *workspace = actions->workspace;
    const ScKey key = {SC_KIND_MATERIAL,
                       sc_toolbox_options(sc_workspace_toolbox(workspace)).material};
    if (key.id == SC_NO_ID) {
        sc_workspace_notify(workspace, _("Choose a material first"));
        return;
    }
    sc_selection_change(sc_workspace_selection(workspace), SC_SELECT_REPLACE, &key, 1);
    sc_dock_raise(actions->dock, "inspector");
}

static void remove_unused(ScWorkspace *workspace)
{
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    ScEdit *edit = sc_workspace_edit(workspace, _("Remove Unused Materials"));
    const guint count = sc_edit_remove_unused_materials(edit);
    if (sc_workspace_apply(workspace, edit))
        sc_workspace_notify(workspace,
                            ngettext("Removed %u material", "Removed %u materials", count), count);
}

const ScAction sc_texture_actions[] = {
    {"add-materials", .on_workspace = add_materials},
    {"add-material-folder", .on_workspace = add_material_folder},
    {"apply-material", .on_workspace = apply_material},
    {"replace-material", .on_workspace = replace_material},
    {"edit-material", edit_material},
    {"remove-unused-materials", .on_workspace = remove_unused},
    {"flip-texture-across", .on_workspace = flip_across},
    {"flip-texture-down", .on_workspace = flip_down},
    {"fit-texture", .on_workspace = fit},
    {"align-texture", .on_workspace = align_to_face},
    {"lock-texture", .on_workspace = lock},
    {"unlock-texture", .on_workspace = align_to_level},
    {0},
};

/* No other tool shows which faces are selected. */
static void follow_tool(ScFaceSelection *faces, ScToolbox *toolbox)
{
    if (!sc_toolbox_tool_is(toolbox, "texture"))
        sc_face_selection_clear(faces);
}

void sc_texture_actions_add_others(const ScActions *actions)
{
    g_signal_connect_object(sc_workspace_toolbox(actions->workspace), "options-changed",
                            G_CALLBACK(follow_tool), face_selection(actions->workspace),
                            G_CONNECT_SWAPPED);
}
