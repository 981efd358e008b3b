#include "app/console/textures-section.h"

#include "app/console/console-view.h"
#include "app/fields/field-group.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "model/console/vram.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

/* Of the longer side. GTK would smooth a smaller picture as it enlarges it. */
#define PICTURE_SIDE 256

G_DECLARE_FINAL_TYPE(ScConsoleTextures, sc_console_textures, SC, CONSOLE_TEXTURES, GtkBox)

struct _ScConsoleTextures {
    GtkBox parent;
    ScSubject *subject;
    ScId chosen;
    GArray *listed;               /* ScId */
    GPtrArray *in_memory_picture; /* the fit's list of textures; may be NULL */
    GtkLabel *memory, *before_text, *after_text;
    GtkWidget *details, *memory_button;
    GtkDropDown *list;
    GtkPicture *before, *after, *memory_picture, *large_memory_picture;
};

G_DEFINE_FINAL_TYPE(ScConsoleTextures, sc_console_textures, GTK_TYPE_BOX)

static void finalize(GObject *object)
{
    ScConsoleTextures *section = SC_CONSOLE_TEXTURES(object);
    g_object_unref(section->subject);
    g_array_unref(section->listed);
    g_clear_pointer(&section->in_memory_picture, g_ptr_array_unref);
    G_OBJECT_CLASS(sc_console_textures_parent_class)->finalize(object);
}

static void show_pixels(GtkPicture *picture, GBytes *pixels, int width, int height)
{
    g_autoptr(GdkTexture) texture =
        gdk_memory_texture_new(width, height, GDK_MEMORY_R8G8B8A8, pixels, width * sizeof(ScRgba));
    gtk_picture_set_paintable(picture, GDK_PAINTABLE(texture));
}

/* Its first frame, stretched to the shape of `size`. */
static void show_image(GtkPicture *picture, const ScTexture *image, int frames, vec2s size)
{
    const size_t width = MAX((size_t)(PICTURE_SIDE * size.x / MAX(size.x, size.y)), 1);
    const size_t height = MAX((size_t)(PICTURE_SIDE * size.y / MAX(size.x, size.y)), 1);
    const ScRgba *texels = g_bytes_get_data(image->pixels, NULL);
    ScRgba *pixels = g_new(ScRgba, width * height);
    for (size_t y = 0; y < height; y++) {
        const ScRgba *row = &texels[y * (image->height / frames) / height * image->width];
        for (size_t x = 0; x < width; x++)
            pixels[y * width + x] = row[x * image->width / width];
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, width * height * sizeof *pixels);
    show_pixels(picture, bytes, (int)width, (int)height);
}

static void show_chosen(const ScConsoleTextures *section, const ScTexture *original,
                        const ScFittedTexture *fitted)
{
    const ScTextureFormat format = fitted->format;
    const int height = original->height / format.frames;
    const vec2s size = {{original->width, height}};
    show_image(section->before, original, format.frames, size);
    show_image(section->after, fitted->image, format.frames, size);
    g_autofree char *before = g_strdup_printf(_("%d × %d\nOriginal"), original->width, height);
    g_autofree char *bytes =
        g_format_size_full(sc_texture_format_bytes(format), G_FORMAT_SIZE_IEC_UNITS);
    /* Translators: a texture's width, height, depth and memory. */
    g_autofree char *after =
        g_strdup_printf(_("%d × %d\n%d bits, %s"), format.width, format.height, format.bits, bytes);
    gtk_label_set_text(section->before_text, before);
    gtk_label_set_text(section->after_text, after);
}

static void choose(ScConsoleTextures *section, ScId id)
{
    if (id != section->chosen)
        sc_subject_set_keys(section->subject, &(ScKey){SC_KIND_TEXTURE, id}, 1);
    section->chosen = id;
}

/* The fit may be an edit behind the level. */
static void show_textures(ScConsoleTextures *section, const ScLevel *level,
                          const GPtrArray *textures)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    guint selected = 0;
    g_array_set_size(section->listed, 0);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TEXTURE)); sc_walk_next(&walk);) {
        if (sc_fitted_texture_find(textures, sc_texture_cast(walk.record)) == NULL)
            continue;
        selected = walk.record->id == section->chosen ? names->len : selected;
        g_ptr_array_add(names, sc_record_title(level, walk.record));
        g_array_append_val(section->listed, walk.record->id);
    }
    gtk_widget_set_visible(section->details, names->len > 0);
    if (names->len == 0)
        return;
    sc_drop_down_show(section->list, names, selected);
    choose(section, g_array_index(section->listed, ScId, selected));
    const ScTexture *original = sc_level_texture(level, section->chosen);
    show_chosen(section, original, sc_fitted_texture_find(textures, original));
}

static char *describe_memory(const ScTextureFit *fit)
{
    if (fit == NULL)
        return g_strdup(_("Not fitted yet"));
    g_autofree char *used = g_format_size_full(fit->bytes, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *limit = g_format_size_full(fit->limit, G_FORMAT_SIZE_IEC_UNITS);
    if (fit->fits)
        return g_strdup_printf(_("%s of %s"), used, limit);
    if (fit->bytes > fit->limit)
        return g_strdup_printf(_("%s of %s: choose smaller sizes, or use fewer textures"), used,
                               limit);
    return g_strdup_printf(_("%s cannot be packed into the video memory: choose smaller sizes"),
                           used);
}

static void show_memory(ScConsoleTextures *section, const ScTextureFit *fit)
{
    g_autofree char *text = describe_memory(fit);
    gtk_label_set_text(section->memory, text);
    sc_set_css_class(GTK_WIDGET(section->memory), "error", fit != NULL && !fit->fits);
    const bool packed = fit != NULL && fit->vram != NULL;
    gtk_widget_set_visible(section->memory_button, packed);
    if (!packed || fit->textures == section->in_memory_picture)
        return;
    g_clear_pointer(&section->in_memory_picture, g_ptr_array_unref);
    section->in_memory_picture = g_ptr_array_ref(fit->textures);
    g_autoptr(GBytes) pixels = sc_vram_picture(fit);
    show_pixels(section->memory_picture, pixels, SC_VRAM_WIDTH, SC_VRAM_HEIGHT);
    gtk_picture_set_paintable(section->large_memory_picture,
                              gtk_picture_get_paintable(section->memory_picture));
}

static void refresh(GtkWidget *widget)
{
    ScConsoleTextures *section = SC_CONSOLE_TEXTURES(widget);
    ScWorkspace *workspace = sc_subject_workspace(section->subject);
    const ScTextureFit *fit = sc_console_texture_fit(workspace);
    show_memory(section, fit);
    show_textures(section, sc_workspace_level(workspace), fit != NULL ? fit->textures : NULL);
}

static void on_chosen(ScConsoleTextures *section)
{
    const guint position = gtk_drop_down_get_selected(section->list);
    if (!sc_is_user_input(GTK_WIDGET(section)) || position >= section->listed->len)
        return;
    choose(section, g_array_index(section->listed, ScId, position));
    sc_refresh_queue(GTK_WIDGET(section));
}

static void sc_console_textures_class_init(ScConsoleTexturesClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    sc_template_set(GTK_WIDGET_CLASS(klass), "console-textures");
    SC_TEMPLATE_CHILDREN(klass, ScConsoleTextures, memory, details, list, before, after,
                         before_text, after_text, memory_button, memory_picture,
                         large_memory_picture);
    SC_TEMPLATE_CALLBACKS(klass, on_chosen);
}

static void sc_console_textures_init(ScConsoleTextures *section)
{
    section->listed = g_array_new(FALSE, FALSE, sizeof(ScId));
    sc_template_init(GTK_WIDGET(section));
}

GtkWidget *sc_console_textures_new(ScWorkspace *workspace)
{
    ScConsoleTextures *section = g_object_new(sc_console_textures_get_type(), NULL);
    section->subject = sc_subject_new(workspace);
    /* Fields are made for the kind of the keys. */
    sc_subject_set_keys(section->subject, &(ScKey){SC_KIND_TEXTURE, SC_NO_ID}, 1);
    sc_field_groups_fill(GTK_WIDGET(section), section->subject);
    sc_refresh_with(GTK_WIDGET(section), refresh);
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(workspace), "console-changed");
    return GTK_WIDGET(section);
}
