#include "turns.h"

#include "../timing.h"
#include "app/application/application.h"
#include "app/files/opening.h"
#include "app/viewport/viewport-private.h"
#include "app/window/window.h"
#include "app/workspace/job.h"

#include <epoxy/gl.h>

/* A process that uses less than this share of a core is at rest. */
#define RESTING_SHARE 0.02

static double turn_start, drawing, longest;

/* Software GL shades vertices in the thread that calls it. GTK and Sconce both call GL through
 * libepoxy's pointers, so functions that take the place of those see that time. Uploads count as
 * Sconce's own work. */
static PFNGLDRAWELEMENTSPROC real_draw_elements;
static PFNGLDRAWARRAYSPROC real_draw_arrays;
static PFNGLGENERATEMIPMAPPROC real_generate_mipmap;

static void draw_elements(GLenum mode, GLsizei count, GLenum type, const GLvoid *indices)
{
    drawing -= thread_time();
    real_draw_elements(mode, count, type, indices);
    drawing += thread_time();
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count)
{
    drawing -= thread_time();
    real_draw_arrays(mode, first, count);
    drawing += thread_time();
}

/* It draws each smaller picture. */
static void generate_mipmap(GLenum target)
{
    drawing -= thread_time();
    real_generate_mipmap(target);
    drawing += thread_time();
}

/* The first call through one of those pointers replaces it, so each is used once beforehand. */
static void discount_drawing(const ScViewport *viewport)
{
    gtk_gl_area_make_current(GTK_GL_AREA(viewport->area));
    glDrawElements(GL_TRIANGLES, 0, GL_UNSIGNED_INT, NULL);
    glDrawArrays(GL_TRIANGLES, 0, 0);
    glGenerateMipmap(GL_TEXTURE_2D);
    real_draw_elements = epoxy_glDrawElements;
    real_draw_arrays = epoxy_glDrawArrays;
    real_generate_mipmap = epoxy_glGenerateMipmap;
    epoxy_glDrawElements = draw_elements;
    epoxy_glDrawArrays = draw_arrays;
    epoxy_glGenerateMipmap = generate_mipmap;
}

void turn_begin(void)
{
    drawing = 0;
    turn_start = thread_time();
}

void turn_end(void)
{
    const double taken = thread_time() - turn_start - drawing;
    longest = MAX(longest, taken);
}

double take_longest_turn(void)
{
    const double taken = longest;
    longest = 0;
    return taken;
}

static void take_turn(void)
{
    turn_begin();
    g_main_context_iteration(NULL, TRUE);
    turn_end();
}

static void note_time_up(gpointer time_up)
{
    *(bool *)time_up = true;
}

void run_for(guint milliseconds)
{
    bool time_up = false;
    g_timeout_add_once(milliseconds, note_time_up, &time_up);
    while (!time_up)
        take_turn();
}

void await_frame(const Session *session)
{
    const guint drawn = sc_viewport_frames_drawn(session->viewport);
    gtk_gl_area_queue_render(GTK_GL_AREA(session->viewport->area));
    while (sc_viewport_frames_drawn(session->viewport) == drawn)
        take_turn();
}

void await_rest(const Session *session, guint milliseconds)
{
    const ScWorkspace *workspace = session->workspace;
    double start;
    do {
        start = process_time();
        run_for(milliseconds);
    } while (process_time() - start > RESTING_SHARE * milliseconds || sc_jobs(workspace)->len > 0 ||
             sc_live_is_unsettled(sc_workspace_live(workspace)));
}

void activate(const Session *session, const char *action)
{
    GActionGroup *actions = G_ACTION_GROUP(session->window);
    g_assert(g_action_group_get_action_enabled(actions, action));
    g_action_group_activate_action(actions, action, NULL);
}

void open_level(const Session *session)
{
    sc_open_paths(session->workspace, (const char *const[]){session->path, NULL});
}

void raise_panel(const Session *session, const char *id)
{
    gtk_widget_activate_action(session->window, "win.raise-panel", "s", id);
}

Session session_open(const char *path)
{
    if (!gtk_init_check()) {
        g_printerr("The window needs a display; xvfb-run provides one.\n");
        exit(EXIT_FAILURE);
    }
    g_object_set(gtk_settings_get_default(), "gtk-recent-files-enabled", FALSE, NULL);
    GApplication *application = G_APPLICATION(sc_application_new(NULL));
    g_application_set_default(application);
    g_application_register(application, NULL, NULL);
    g_application_activate(application);
    GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(application));
    const Session session = {GTK_WIDGET(window),
                             g_object_ref(sc_window_workspace(SC_WINDOW(window))),
                             SC_VIEWPORT(gtk_window_get_focus(window)), path};
    await_frame(&session);
    discount_drawing(session.viewport);
    return session;
}
