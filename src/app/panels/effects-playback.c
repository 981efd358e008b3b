/* Placing the actor, its poses and clips, and the clock. */
#include "app/panels/effects-section.h"
#include "app/widgets/refresh.h"

#include <glib/gi18n.h>

#define POSES_IN_A_ROW 4
#define PLAYBACK_KEY "sc-playback"
#define SCRUB_STEP_MS 34
#define TIME_CHARS 8

typedef struct {
    ScEffectsSection section;
    GtkWidget *place, *actor_buttons, *summary;
    GtkWidget *controls; /* all that needs an actor */
    GtkWidget *clips, *play, *loop, *scrubber, *time;
    GtkWidget *speed, *rate, *trail_overlay, *cloth_overlay;
} PlaybackSection;

static const float speeds[] = {1, 0.5F, 0.25F, 0.1F};
static const int rates[] = {30, 60, 144};

static bool is_checked(GtkWidget *check)
{
    return gtk_check_button_get_active(GTK_CHECK_BUTTON(check));
}

static void on_option(PlaybackSection *playback_section, GtkWidget *control)
{
    ScActorPreviewOptions options =
        sc_actor_preview_options(playback_section->section.actor_preview);
    if (control == playback_section->place)
        options.placing = !options.placing;
    else if (control == playback_section->play)
        options.playing = !options.playing;
    else if (control == playback_section->loop)
        options.loop = is_checked(control);
    else if (control == playback_section->trail_overlay)
        options.trail_overlay = is_checked(control);
    else if (control == playback_section->cloth_overlay)
        options.cloth_overlay = is_checked(control);
    else if (control == playback_section->speed &&
             sc_effects_chosen(control) < G_N_ELEMENTS(speeds))
        options.speed = speeds[sc_effects_chosen(control)];
    else if (control == playback_section->rate && sc_effects_chosen(control) < G_N_ELEMENTS(rates))
        options.frame_rate = rates[sc_effects_chosen(control)];
    options.walking &= !options.placing;
    sc_actor_preview_set_options(playback_section->section.actor_preview, options);
}

static void on_remove(PlaybackSection *playback_section)
{
    sc_actor_preview_remove(playback_section->section.actor_preview);
}

static void on_frame(PlaybackSection *playback_section)
{
    const ScPlayback *playback = sc_actor_preview_playback(playback_section->section.actor_preview);
    if (playback == NULL)
        return;
    const ScBounds box = sc_actor_bounds(sc_playback_actor(playback));
    const ScBounds body = sc_bounds_grow(box, -sc_bounds_size(box).y / 4);
    gtk_widget_activate_action(playback_section->place, "win.frame-box", "(dddddd)", body.min.x,
                               body.min.y, body.min.z, body.max.x, body.max.y, body.max.z);
}

static void on_pose(PlaybackSection *playback_section, GtkWidget *button)
{
    ScPose pose = SC_POSE_IDLE;
    sc_pose_from_name(gtk_widget_get_name(button), &pose);
    sc_actor_preview_play(playback_section->section.actor_preview, sc_pose_cue(pose));
}

static void on_reset(PlaybackSection *playback_section)
{
    sc_actor_preview_reset_pose(playback_section->section.actor_preview);
}

static void on_clip(PlaybackSection *playback_section)
{
    const guint clip = sc_effects_chosen(playback_section->clips);
    if (clip <
        sc_actor_preview_shown_character(playback_section->section.actor_preview)->rig->clips->len)
        sc_actor_preview_play(playback_section->section.actor_preview, (ScCue){.clip = (int)clip});
}

static void on_step_back(PlaybackSection *playback_section)
{
    sc_actor_preview_step(playback_section->section.actor_preview, -1);
}

static void on_step(PlaybackSection *playback_section)
{
    sc_actor_preview_step(playback_section->section.actor_preview, 1);
}

static gboolean on_scrub(PlaybackSection *playback_section, GtkScrollType how, double time)
{
    sc_actor_preview_seek(playback_section->section.actor_preview, time);
    return TRUE;
}

static void show_clock(GtkWidget *scrubber)
{
    PlaybackSection *playback_section = g_object_get_data(G_OBJECT(scrubber), PLAYBACK_KEY);
    const ScPlayback *playback = sc_actor_preview_playback(playback_section->section.actor_preview);
    const double time = playback != NULL ? sc_playback_time(playback) : 0;
    gtk_range_set_range(GTK_RANGE(scrubber), 0,
                        playback != NULL ? sc_playback_length(playback) : 1);
    gtk_range_set_value(GTK_RANGE(scrubber), time);
    g_autofree char *text = g_strdup_printf(_("%.0f ms"), time);
    gtk_label_set_text(GTK_LABEL(playback_section->time), text);
}

static void show_choices(const PlaybackSection *playback_section, ScActorPreviewOptions options)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    guint chosen = 0;
    for (guint i = 0; i < G_N_ELEMENTS(speeds); i++) {
        g_ptr_array_add(texts, g_strdup_printf(_("%.0f %%"), 100 * speeds[i]));
        chosen = speeds[i] == options.speed ? i : chosen;
    }
    sc_effects_choice_show(playback_section->speed, texts, chosen);
    g_ptr_array_set_size(texts, 0);
    for (guint i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_ptr_array_add(texts, g_strdup_printf(_("%d a second"), rates[i]));
        chosen = rates[i] == options.frame_rate ? i : chosen;
    }
    sc_effects_choice_show(playback_section->rate, texts, chosen);
}

static void show_clips(const PlaybackSection *playback_section, const ScPlayback *playback)
{
    const ScRig *rig =
        sc_actor_preview_shown_character(playback_section->section.actor_preview)->rig;
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (guint i = 0; i < rig->clips->len; i++)
        g_ptr_array_add(texts, sc_rig_clip(rig, (int)i)->name);
    const int clip =
        playback != NULL ? sc_playback_last_clip(playback) : sc_rig_guess_clip(rig, "idle");
    sc_effects_choice_show(playback_section->clips, texts, MAX(clip, 0));
}

static void show(ScEffectsSection *section)
{
    const PlaybackSection *playback_section = (PlaybackSection *)section;
    const ScActorPreviewOptions options = sc_actor_preview_options(section->actor_preview);
    const ScPlayback *playback = sc_actor_preview_playback(section->actor_preview);
    g_autofree char *summary = sc_actor_preview_summary(section->actor_preview);
    gtk_label_set_text(GTK_LABEL(playback_section->summary), summary);
    gtk_button_set_label(GTK_BUTTON(playback_section->place),
                         options.placing ? _("Click in the Level…") : _("Place Actor"));
    gtk_widget_set_sensitive(playback_section->actor_buttons, playback != NULL);
    gtk_widget_set_sensitive(playback_section->controls, playback != NULL && !options.walking);
    gtk_button_set_icon_name(GTK_BUTTON(playback_section->play),
                             options.playing ? "media-playback-pause-symbolic"
                                             : "media-playback-start-symbolic");
    gtk_check_button_set_active(GTK_CHECK_BUTTON(playback_section->loop), options.loop);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(playback_section->trail_overlay),
                                options.trail_overlay);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(playback_section->cloth_overlay),
                                options.cloth_overlay);
    show_choices(playback_section, options);
    show_clips(playback_section, playback);
}

static GtkWidget *new_poses(ScEffectsSection *section)
{
    GtkGrid *grid = sc_button_grid_new();
    for (ScPose pose = 0; pose < SC_POSE_COUNT; pose++)
        gtk_grid_attach(grid,
                        sc_effects_button(section, sc_pose_name(pose), sc_pose_label(pose),
                                          _("Play this pose over the clip"), G_CALLBACK(on_pose)),
                        pose % POSES_IN_A_ROW, pose / POSES_IN_A_ROW, 1, 1);
    gtk_grid_attach(grid,
                    sc_effects_button(section, "reset-pose", _("Reset Pose"),
                                      _("Back to the idle clip at 0 ms"), G_CALLBACK(on_reset)),
                    SC_POSE_COUNT % POSES_IN_A_ROW, SC_POSE_COUNT / POSES_IN_A_ROW, 2, 1);
    return GTK_WIDGET(grid);
}

static void add_clock(PlaybackSection *playback_section, GtkBox *box)
{
    ScEffectsSection *section = &playback_section->section;
    playback_section->play =
        sc_effects_icon_button(section, "play", "media-playback-start-symbolic", _("Play or pause"),
                               G_CALLBACK(on_option));
    playback_section->loop =
        sc_effects_check(section, "loop", _("Loop"), _("Start again when the trail has faded"),
                         G_CALLBACK(on_option));
    playback_section->time = g_object_new(GTK_TYPE_LABEL, "name", "time", "hexpand", TRUE, "xalign",
                                          1.0, "width-chars", TIME_CHARS, NULL);
    gtk_widget_add_css_class(playback_section->time, "numeric");
    GtkWidget *back = sc_effects_icon_button(section, "step-back", "media-skip-backward-symbolic",
                                             _("One frame back"), G_CALLBACK(on_step_back));
    GtkWidget *on = sc_effects_icon_button(section, "step", "media-skip-forward-symbolic",
                                           _("One frame on"), G_CALLBACK(on_step));
    gtk_box_append(box, sc_effects_row(back, playback_section->play, on, playback_section->loop,
                                       playback_section->time, NULL));

    playback_section->scrubber = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, NULL);
    gtk_widget_set_name(playback_section->scrubber, "scrub");
    gtk_range_set_increments(GTK_RANGE(playback_section->scrubber), SCRUB_STEP_MS, SCRUB_STEP_MS);
    sc_describe(playback_section->scrubber, _("Time"), _("Drag to go back and forth in time"));
    sc_ignore_wheel(playback_section->scrubber);
    g_object_set_data(G_OBJECT(playback_section->scrubber), PLAYBACK_KEY, playback_section);
    g_signal_connect_swapped(playback_section->scrubber, "change-value", G_CALLBACK(on_scrub),
                             playback_section);
    sc_refresh_with(playback_section->scrubber, show_clock);
    sc_refresh_on(playback_section->scrubber, G_OBJECT(section->actor_preview), "moved");
    gtk_box_append(box, playback_section->scrubber);
}

static GtkWidget *new_controls(PlaybackSection *playback_section)
{
    ScEffectsSection *section = &playback_section->section;
    GtkBox *box = GTK_BOX(sc_column_new());
    gtk_box_append(box, new_poses(section));
    playback_section->clips = sc_effects_choice(
        section, "clips", _("Clip"), _("The animation under the poses"), G_CALLBACK(on_clip));
    GtkWidget *again =
        sc_effects_icon_button(section, "play-clip", "view-refresh-symbolic",
                               _("Play the clip from its start"), G_CALLBACK(on_clip));
    gtk_box_append(
        box, sc_labelled_new(_("Clip"), sc_effects_row(playback_section->clips, again, NULL)));
    add_clock(playback_section, box);
    playback_section->speed =
        sc_effects_choice(section, "speed", _("Speed"), _("Slow motion"), G_CALLBACK(on_option));
    gtk_box_append(box, sc_labelled_new(_("Speed"), playback_section->speed));
    playback_section->trail_overlay = sc_effects_check(
        section, "trail-overlay", _("Trail"),
        _("The samples, and the blade’s markers, which can be dragged"), G_CALLBACK(on_option));
    playback_section->cloth_overlay = sc_effects_check(
        section, "cloth-overlay", _("Cloth"), _("Pins, links and strain"), G_CALLBACK(on_option));
    gtk_box_append(
        box, sc_labelled_new(_("Overlays"), sc_effects_row(playback_section->trail_overlay,
                                                           playback_section->cloth_overlay, NULL)));
    return GTK_WIDGET(box);
}

GtkWidget *sc_playback_section_new(ScWorkspace *workspace)
{
    ScEffectsSection *section = sc_effects_section_new(workspace, sizeof(PlaybackSection), show);
    PlaybackSection *playback_section = (PlaybackSection *)section;
    playback_section->place = sc_effects_button(
        section, "place-actor", _("Place Actor"),
        _("Then click where it stands, and drag to turn it"), G_CALLBACK(on_option));
    playback_section->actor_buttons =
        sc_effects_row(sc_effects_icon_button(section, "frame-actor", "zoom-fit-best-symbolic",
                                              _("Frame the actor"), G_CALLBACK(on_frame)),
                       sc_effects_icon_button(section, "remove-actor", "user-trash-symbolic",
                                              _("Remove the actor"), G_CALLBACK(on_remove)),
                       NULL);
    GtkWidget *walk =
        sc_icon_button_new("sconce-actor-symbolic", _("Walk through the level (F5)"), "win.walk");
    gtk_box_append(section->box, sc_effects_row(playback_section->place,
                                                playback_section->actor_buttons, walk, NULL));
    playback_section->summary = sc_note_new(NULL);
    gtk_widget_set_name(playback_section->summary, "built");
    gtk_box_append(section->box, playback_section->summary);
    playback_section->controls = new_controls(playback_section);
    gtk_box_append(section->box, playback_section->controls);
    playback_section->rate = sc_effects_choice(
        section, "frame-rate", _("Game frames"),
        _("A trail’s length and fade depend on the game’s frame rate"), G_CALLBACK(on_option));
    gtk_box_append(section->box, sc_labelled_new(_("Game frames"), playback_section->rate));
    return GTK_WIDGET(section->box);
}
