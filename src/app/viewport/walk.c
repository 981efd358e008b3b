/* Walk mode: the keys and the mouse steer a walker, and the viewport shows what its camera sees. */
#include "app/viewport/viewport-private.h"
#include "model/game/culling.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define DEGREES_PER_PIXEL 0.3F
#define KEY_TURN_DEGREES_PER_MS 0.14F
#define NEAR_PLANE 0.08F
/* With less room the actor would fill the picture. */
#define MIN_ACTOR_DISTANCE 1.3F

typedef enum {
    AHEAD,
    BACK,
    LEFT,
    RIGHT,
    LOOK_LEFT,
    LOOK_RIGHT,
    FIRST_DEED, /* add an ScWalkerAction */
} Control;

static const struct {
    guint key;
    Control control;
} keys[] = {
    {GDK_KEY_w, AHEAD},
    {GDK_KEY_Up, AHEAD},
    {GDK_KEY_s, BACK},
    {GDK_KEY_Down, BACK},
    {GDK_KEY_a, LEFT},
    {GDK_KEY_d, RIGHT},
    {GDK_KEY_Left, LOOK_LEFT},
    {GDK_KEY_Right, LOOK_RIGHT},
    {GDK_KEY_space, FIRST_DEED + SC_WALKER_JUMP},
    {GDK_KEY_e, FIRST_DEED + SC_WALKER_USE},
    {GDK_KEY_f, FIRST_DEED + SC_WALKER_LIGHT},
    {GDK_KEY_r, FIRST_DEED + SC_WALKER_HEAVY},
    {GDK_KEY_q, FIRST_DEED + SC_WALKER_ROLL},
};

void sc_walk_mode_build(ScViewport *viewport)
{
    GtkOverlay *overlay = GTK_OVERLAY(gtk_widget_get_parent(viewport->area));
    viewport->play.fade_overlay = g_object_new(ADW_TYPE_BIN, "name", "walk-curtain", "visible",
                                               FALSE, "can-target", FALSE, NULL);
    viewport->play.readout =
        g_object_new(GTK_TYPE_LABEL, "name", "walk-readout", "visible", FALSE, "can-target", FALSE,
                     "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(viewport->play.readout, "numeric");
    gtk_overlay_add_overlay(overlay, viewport->play.fade_overlay);
    gtk_overlay_add_overlay(overlay, viewport->play.readout);
}

bool sc_viewport_middle_place(ScViewport *viewport, vec3s *place)
{
    const vec2s pointer = viewport->pointer;
    const bool inside = viewport->pointer_inside;
    const GdkRectangle area = sc_viewport_pane_rectangle(viewport);
    viewport->pointer = (vec2s){{area.x + area.width / 2.0F, area.y + area.height / 2.0F}};
    viewport->pointer_inside = true;
    const bool found = sc_viewport_pointed_place(viewport, place);
    viewport->pointer = pointer;
    viewport->pointer_inside = inside;
    return found;
}

void sc_viewport_toggle_walk(ScViewport *viewport, bool from_pointer)
{
    ScWorkspace *workspace = viewport->workspace;
    if (viewport->play.walker != NULL) {
        sc_viewport_stop_playing(viewport);
        return;
    }
    vec3s start;
    /* From the menu the pointer is elsewhere, and the middle of the picture takes its place. */
    if (from_pointer && !(viewport->pointer_inside ? sc_viewport_pointed_place(viewport, &start)
                                                   : sc_viewport_middle_place(viewport, &start))) {
        sc_workspace_notify(workspace, _("Point at the ground to walk from there"));
        return;
    }
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    sc_navigation_stop(viewport);
    ScActorPreviewOptions options = sc_actor_preview_options(sc_workspace_actor_preview(workspace));
    viewport->play.walker =
        sc_walker_new(sc_workspace_level(workspace),
                      sc_actor_preview_shown_character(sc_workspace_actor_preview(workspace)),
                      options.frame_rate, from_pointer ? &start : NULL);
    viewport->play.held = 0;
    options.walking = true;
    options.placing = false;
    sc_actor_preview_set_options(sc_workspace_actor_preview(workspace), options);
    gtk_widget_set_visible(viewport->play.readout, TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(viewport));
    sc_panes_choose(viewport, viewport->panes);
    sc_panes_refresh(viewport);
    sc_height_cut_refresh(viewport);
}

void sc_walk_mode_end(ScViewport *viewport)
{
    if (viewport->play.walker == NULL)
        return;
    g_clear_pointer(&viewport->play.walker, sc_walker_free);
    sc_panes_refresh(viewport);
    sc_height_cut_refresh(viewport);
    gtk_widget_set_visible(viewport->play.readout, FALSE);
    gtk_widget_set_visible(viewport->play.fade_overlay, FALSE);
}

static char *door_line(const ScWalker *walker)
{
    const ScObject *door = sc_walker_door(walker);
    if (door == NULL)
        return NULL;
    g_autofree char *title = sc_record_title(sc_walker_level(walker), &door->placed.record);
    return g_strdup_printf(sc_walker_door_is_open(walker, door) ? _("Press E to close “%s”")
                                                                : _("Press E for “%s”"),
                           title);
}

static void show_readout(const ScViewport *viewport)
{
    const ScWalker *walker = viewport->play.walker;
    const ScLevel *level = sc_walker_level(walker);
    const ScZone *zone = sc_walker_zone(walker);
    const int region = sc_region_at(level, sc_walker_eye(walker));
    const char *music = sc_text(zone->music);
    g_autofree char *title = sc_record_title(level, &zone->record);
    g_autofree char *number = g_strdup_printf("%d", region);
    g_autofree char *summary = g_strdup_printf(
        _("Zone: %s\nMusic: %s\nRegion: %s\nTriangles: %'zu"), title,
        music[0] != '\0' ? music : _("none"), region != SC_NO_REGION ? number : _("off the grid"),
        viewport->play.triangles);
    g_autofree char *door = door_line(walker);
    g_autofree char *text = g_strjoin("\n", summary, door, NULL);
    if (!g_str_equal(text, gtk_label_get_text(GTK_LABEL(viewport->play.readout))))
        gtk_label_set_text(GTK_LABEL(viewport->play.readout), text);
}

static float axis(const ScViewport *viewport, Control more, Control less)
{
    return (float)(viewport->play.held >> more & 1U) - (float)(viewport->play.held >> less & 1U);
}

void sc_walk_mode_advance(ScViewport *viewport, double elapsed)
{
    ScWalker *walker = viewport->play.walker;
    const ScWalkerInput steer = {axis(viewport, AHEAD, BACK), axis(viewport, RIGHT, LEFT),
                                 (viewport->modifiers & GDK_SHIFT_MASK) != 0};
    sc_walker_look(walker,
                   axis(viewport, LOOK_RIGHT, LOOK_LEFT) * KEY_TURN_DEGREES_PER_MS * (float)elapsed,
                   0);
    if (sc_walker_advance(walker, steer, elapsed))
        gtk_gl_area_queue_render(GTK_GL_AREA(viewport->area));
    gtk_widget_set_opacity(viewport->play.fade_overlay, sc_walker_fade(walker));
    gtk_widget_set_visible(viewport->play.fade_overlay, sc_walker_fade(walker) > 0);
    show_readout(viewport);
}

/* A console's screen has a shape of its own, with black bars beside it. */
static ScFrameStats draw_on_screen(ScRenderer *renderer, ScFrame frame)
{
    if (!sc_look_has(&frame.look, SC_TRAIT_RESOLUTION))
        return sc_renderer_draw(renderer, &frame);
    const ScView whole = frame.view;
    frame.view = sc_view_in_console_shape(&whole);
    sc_renderer_clear((ScColor){0});
    return sc_renderer_draw_at(renderer, &frame, (whole.width - frame.view.width) / 2,
                               (whole.height - frame.view.height) / 2);
}

/* A copy of what a console gets, with the doors and lifts where the walk has moved them. */
static ScLevel *with_movers(const ScLevel *console, const ScLevel *walked)
{
    ScLevel *level = sc_level_copy(console);
    for (ScWalk walk = sc_level_walk(console, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        const ScPlaced *now = sc_placed_cast(sc_level_find(walked, key));
        if (now != NULL &&
            !sc_transform_equal(&now->transform, &sc_placed_cast(walk.record)->transform))
            sc_record_unref(sc_level_swap(level, key, sc_record_ref(&now->record)));
    }
    return level;
}

void sc_walk_mode_draw(ScViewport *viewport, const ScFrame *editing)
{
    const ScWalker *walker = viewport->play.walker;
    const ScLevel *level = sc_walker_level(walker);
    const vec3s eye = sc_walker_eye(walker);
    const ScCamera camera = sc_camera_looking(eye, sc_walker_target(walker));
    guint detail = 0;
    g_object_get(sc_workspace_preview(viewport->workspace), "detail", &detail, NULL);
    ScZone zone = sc_zone_in_blend(level, editing->scenarios, sc_walker_zone(walker));
    sc_zone_limit_fog(&zone, sc_preview_draw_distance(sc_workspace_preview(viewport->workspace)));
    ScFrame frame = {
        .level = level,
        .view = sc_camera_view(&camera, viewport->scene, editing->view.width, editing->view.height),
        .light_frame = editing->light_frame,
        .scenarios = editing->scenarios,
        .probes = editing->probes,
        .seconds = editing->seconds,
        .actor = camera.distance > MIN_ACTOR_DISTANCE ? sc_walker_actor(walker) : NULL,
        .fog = sc_zone_fog(&zone, detail, eye),
        .light_objects = true,
        .game_frame = sc_walker_frame(walker),
        .culled = ~sc_regions_drawn_at(level, eye),
        .collision = editing->collision,
        .look = editing->look,
    };
    frame.view.scale = editing->view.scale;
    frame.view.near = fminf(frame.view.near, NEAR_PLANE);
    sc_frame_enter_zone(&frame, &zone);
    const ScLevel *console = sc_viewport_console_level(viewport, &frame);
    g_autoptr(ScLevel) shown = console != NULL ? with_movers(console, level) : NULL;
    if (shown != NULL) {
        frame.level = shown;
        frame.culled = 0;
    }
    viewport->play.triangles = draw_on_screen(viewport->renderer, frame).triangles;
}

void sc_walk_mode_press(ScViewport *viewport, guint button)
{
    gtk_widget_grab_focus(GTK_WIDGET(viewport));
    if (button == GDK_BUTTON_PRIMARY)
        sc_walker_act(viewport->play.walker, SC_WALKER_LIGHT);
}

void sc_walk_mode_move(ScViewport *viewport, vec2s delta)
{
    if ((viewport->modifiers & (GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)) != 0)
        sc_walker_look(viewport->play.walker, DEGREES_PER_PIXEL * delta.x,
                       DEGREES_PER_PIXEL * delta.y);
}

bool sc_walk_mode_key(ScViewport *viewport, guint key, bool down)
{
    if (viewport->play.walker == NULL || key == GDK_KEY_Escape ||
        (key >= GDK_KEY_F1 && key <= GDK_KEY_F12))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (keys[i].key != gdk_keyval_to_lower(key))
            continue;
        const guint bit = 1U << keys[i].control;
        /* A key that is held repeats, and would go back and forth through a door. */
        if (down && !(viewport->play.held & bit) && keys[i].control >= FIRST_DEED)
            sc_walker_act(viewport->play.walker, keys[i].control - FIRST_DEED);
        viewport->play.held = down ? viewport->play.held | bit : viewport->play.held & ~bit;
    }
    /* The other keys are swallowed too, so that none of them edits the level unseen. */
    return true;
}
