/* Keys that belong to a field, modifiers that a dialog interrupts, and a lost GL context. */
#include "app/window/driver.h"

#include <epoxy/gl.h>

static void open_on_a_box(void)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(4, 0, 4), sc_vec3(8, 1, 8));
    open_window_on(level, "box.sconce");
}

static guint selected(void)
{
    return sc_selection_count(sc_workspace_selection(the_workspace()));
}

START_TEST(editing_keys_stay_in_an_empty_search_field)
{
    open_on_a_box();
    click("outliner-search");
    press("ctrl+a");
    ck_assert_uint_eq(selected(), 0);
    press("F6 ctrl+a ctrl+c ctrl+d ctrl+d ctrl+z");
    press("ctrl+a");
    click("outliner-search");
    press("ctrl+z ctrl+shift+z ctrl+y ctrl+shift+a ctrl+x ctrl+v Delete BackSpace");
    ck_assert_uint_eq(count_of(SC_KIND_BRUSH), 2);
    ck_assert_uint_eq(selected(), 2);
    type_text("door");
    press("ctrl+a");
    type_text("x");
    GtkEditable *search = GTK_EDITABLE(widget("outliner-search"));
    ck_assert_str_eq(gtk_editable_get_text(search), "x");
    press("ctrl+n");
    answer("Save Changes?", "Discard");
    ck_assert_str_eq(gtk_editable_get_text(search), "");
}
END_TEST

START_TEST(the_hint_for_ctrl_goes_when_a_shortcut_takes_the_focus)
{
    static const char *const hint = "Click a piece to build with it, turned as it is";
    open_on_a_box();
    press("5");
    point_at(sc_vec3(1, 1, 7));
    xdotool("keydown ctrl");
    wait_until(find_widget(hint) != NULL);
    press(_i == 0 ? "e" : "3");
    xdotool("keyup ctrl");
    wait_until(find_widget(hint) == NULL);
}
END_TEST

static GBytes *viewport_picture(void)
{
    GtkWidget *area = widget("GtkGLArea");
    const int width = gtk_widget_get_width(area);
    const int height = gtk_widget_get_height(area);
    g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(area);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gdk_paintable_snapshot(paintable, snapshot, width, height);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    g_autoptr(GdkTexture) texture =
        gsk_renderer_render_texture(gtk_native_get_renderer(GTK_NATIVE(the_window())), node,
                                    &GRAPHENE_RECT_INIT(0, 0, width, height));
    guint32 *pixels = g_new(guint32, (size_t)width * height);
    gdk_texture_download(texture, (guchar *)pixels, width * sizeof *pixels);
    /* A box is in the middle, and the background in the corner. */
    ck_assert_uint_ne(pixels[height / 2 * width + width / 2], pixels[0]);
    return g_bytes_new_take(pixels, sizeof *pixels * width * height);
}

static bool gpu_was_reset;

static GLenum report_reset_once(void)
{
    const GLenum status = gpu_was_reset ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR;
    gpu_was_reset = false;
    return status;
}

/* No driver can be made to reset, so libepoxy's pointer is made to say that it has. */
START_TEST(the_picture_comes_back_after_the_context_is_lost)
{
    g_unsetenv("GSK_RENDERER");
    open_on_a_box();
    press("ctrl+a ctrl+d");
    click("outliner-search"); /* so that nothing is under the pointer */
    GtkGLArea *area = GTK_GL_AREA(widget("GtkGLArea"));
    g_autoptr(GdkGLContext) lost = g_object_ref(gtk_gl_area_get_context(area));
    g_autoptr(GBytes) before = viewport_picture();
    if (_i == 0) {
        epoxy_glGetGraphicsResetStatus = report_reset_once;
        gpu_was_reset = true;
        gtk_widget_queue_draw(GTK_WIDGET(the_window()));
        wait_until(gtk_gl_area_get_context(area) != lost);
    } else {
        const guint drawn = sc_viewport_frames_drawn(the_viewport());
        gtk_widget_hide(GTK_WIDGET(the_window()));
        gtk_widget_unrealize(GTK_WIDGET(the_window()));
        gtk_window_present(the_window());
        wait_until(sc_viewport_frames_drawn(the_viewport()) > drawn);
        ck_assert_ptr_ne(gtk_gl_area_get_context(area), lost);
    }
    settle();
    ck_assert_ptr_null(find_widget("no-gl"));
    g_autoptr(GBytes) after = viewport_picture();
    ck_assert(g_bytes_equal(before, after));
    ck_assert_uint_eq(undo_steps(), 1);
    ck_assert_uint_eq(selected(), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, editing_keys_stay_in_an_empty_search_field);
    tcase_add_loop_test(tests, the_hint_for_ctrl_goes_when_a_shortcut_takes_the_focus, 0, 2);
    tcase_add_loop_test(tests, the_picture_comes_back_after_the_context_is_lost, 0, 2);
}
