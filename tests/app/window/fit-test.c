/* On a screen of 1366 by 768 nothing is too wide for its place, in English or in German. */
#include "app/window/tour.h"
#include "config.h"

#include <libintl.h>
#include <locale.h>
#include <unistd.h>

#define WIDTH 1366
#define HEIGHT 736 /* below the desktop's top bar */

static int viewport_width;

/* gettext translates nothing in the C locale, which is the only one sure to be there. So that one
 * stands in under a German name. */
static void speak_german(void)
{
    g_autofree char *here = g_get_current_dir();
    ck_assert_int_eq(symlink("/usr/lib/locale/C.utf8", "de_DE.UTF-8"), 0);
    g_setenv("LOCPATH", here, TRUE);
    g_setenv("LC_ALL", "de_DE.UTF-8", TRUE);
    g_unsetenv("LANGUAGE");
    ck_assert_ptr_nonnull(setlocale(LC_ALL, ""));
    bindtextdomain(SC_GETTEXT_DOMAIN, g_getenv("SCONCE_CATALOGUES"));
    textdomain(SC_GETTEXT_DOMAIN);
    ck_assert_str_eq(gettext("Lighting"), "Beleuchtung");
}

static int min_width(GtkWidget *content)
{
    int minimum = 0;
    gtk_widget_measure(content, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, NULL, NULL, NULL);
    return minimum;
}

/* A panel that is too wide for its dock pushes it into the viewport. */
static void assert_fit(const char *state)
{
    const int width = gtk_widget_get_width(widget("viewport"));
    ck_assert_msg(width == viewport_width, "%s takes %d pixels of the viewport", state,
                  viewport_width - width);
    GtkWidget *options = widget("ScToolBar/GtkViewport");
    const int excess =
        min_width(gtk_viewport_get_child(GTK_VIEWPORT(options))) - gtk_widget_get_width(options);
    ck_assert_msg(excess <= 0, "the options of %s are %d pixels too wide", state, excess);
    ck_assert_int_le(gtk_widget_get_height(GTK_WIDGET(the_window())), HEIGHT);
}

static void assert_in_sight(const char *path)
{
    GtkWidget *scroller = gtk_widget_get_ancestor(widget(path), GTK_TYPE_SCROLLED_WINDOW);
    graphene_rect_t box;
    ck_assert(gtk_widget_compute_bounds(widget(path), scroller, &box));
    const float excess = box.origin.y + box.size.height - gtk_widget_get_height(scroller);
    ck_assert_msg(excess <= 0, "%s needs %g pixels of scrolling", path, excess);
}

START_TEST(everything_fits_a_small_screen)
{
    if (_i == 1)
        speak_german();
    ck_assert_int_eq(g_mkdir_with_parents("sconce", 0700), 0);
    const char *size = "[window]\nwidth=" G_STRINGIFY(WIDTH) "\nheight=" G_STRINGIFY(HEIGHT);
    ck_assert(g_file_set_contents("sconce/preferences.ini", size, -1, NULL));
    open_window_on(level_with_everything(), "all.sconce");
    int start = 0;
    int end = 0;
    g_object_get(widget("ScDock"), "start-width", &start, "end-width", &end, NULL);
    viewport_width = gtk_widget_get_width(widget("viewport"));
    const int borders = 2 + gtk_widget_get_allocated_width(widget("tool-strip"));
    ck_assert_int_ge(viewport_width,
                     gtk_widget_get_width(widget("ScDock")) - start - end - borders);
    ck_assert_int_gt(viewport_width, WIDTH / 2);

    GtkAdjustment *tools =
        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(widget("tool-strip")));
    ck_assert_msg(gtk_adjustment_get_upper(tools) <= gtk_adjustment_get_page_size(tools),
                  "the tools need scrolling");
    raise_panel("paint");
    assert_in_sight("clear-all");
    raise_panel("visibility");
    ck_assert_int_ge(gtk_widget_get_height(widget("lighting")), 250);
    ScToolOptions widest = sc_toolbox_options(sc_workspace_toolbox(the_workspace()));
    widest.sculpt.mode = SC_SCULPT_FLATTEN;
    widest.ground.limited = true;
    sc_toolbox_set_options(sc_workspace_toolbox(the_workspace()), &widest);
    tour_window(assert_fit);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_loop_test(tests, everything_fits_a_small_screen, 0, 2);
}
