#include "app/panels/effects-playback.h"

#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"

#include <glib/gi18n.h>

#define POSES_IN_A_ROW 4

G_DECLARE_FINAL_TYPE(ScPlaybackSection, sc_playback_section, SC, PLAYBACK_SECTION, GtkBox)

struct _ScPlaybackSection {
    GtkBox parent;
    ScWorkspace *workspace;
    ScActorPreview *actor_preview;
    GtkWidget *place, *actor_buttons, *summary;
    GtkWidget *controls; /* all that needs an actor */
    GtkGrid *poses;
    GtkWidget *reset, *play, *loop, *scrubber, *time, *trail_overlay, *cloth_overlay;
    GtkDropDown *clips, *speed, *rate;
};

G_DEFINE_FINAL_TYPE(ScPlaybackSection, sc_playback_section, GTK_TYPE_BOX)

static const float speeds[] = {1, 0.5F, 0.25F, 0.1F};
static const int rates[] = {30, 60, 144};

static bool is_checked(GtkWidget *check)
{
    return gtk_check_button_get_active(GTK_CHECK_BUTTON(check));
}

static void on_option(ScPlaybackSection *section, GtkWidget *control)
{
    if (!sc_is_user_input(GTK_WIDGET(section)))
        return;
    ScActorPreviewOptions options = sc_actor_preview_options(section->actor_preview);
    if (control == section->place)
        options.placing = !options.placing;
    else if (control == section->play)
        options.playing = !options.playing;
    else if (control == section->loop)
        options.loop = is_checked(control);
    else if (control == section->trail_overlay)
        options.trail_overlay = is_checked(control);
    else if (control == section->cloth_overlay)
        options.cloth_overlay = is_checked(control);
    else if (control == GTK_WIDGET(section->speed))
        options.speed = speeds[gtk_drop_down_get_selected(section->speed)];
    else if (control == GTK_WIDGET(section->rate))
        options.frame_rate = rates[gtk_drop_down_get_selected(section->rate)];
    options.walking &= !options.placing;
    sc_actor_preview_set_options(section->actor_preview, options);
}

static void on_selected(ScPlaybackSection *section, GParamSpec *spec, GtkWidget *drop_down)
{
    if (gtk_drop_down_get_selected(GTK_DROP_DOWN(drop_down)) != GTK_INVALID_LIST_POSITION)
        on_option(section, drop_down);
}

static void on_remove(ScPlaybackSection *section)
{
    sc_actor_preview_remove(section->actor_preview);
}

static void on_frame(ScPlaybackSection *section)
{
    const ScPlayback *playback = sc_actor_preview_playback(section->actor_preview);
    if (playback == NULL)
        return;
    const ScBounds box = sc_actor_bounds(sc_playback_actor(playback));
    const ScBounds body = sc_bounds_grow(box, -sc_bounds_size(box).y / 4);
    gtk_widget_activate_action(section->place, "win.frame-box", "(dddddd)", body.min.x, body.min.y,
                               body.min.z, body.max.x, body.max.y, body.max.z);
}

static void on_pose(ScPlaybackSection *section, GtkWidget *button)
{
    ScPose pose = SC_POSE_IDLE;
    sc_pose_from_name(gtk_widget_get_name(button), &pose);
    sc_actor_preview_play(section->actor_preview, sc_pose_cue(pose));
}

static void on_reset(ScPlaybackSection *section)
{
    sc_actor_preview_reset_pose(section->actor_preview);
}

static void on_clip(ScPlaybackSection *section)
{
    if (!sc_is_user_input(GTK_WIDGET(section)))
        return;
    const guint clip = gtk_drop_down_get_selected(section->clips);
    if (clip < sc_actor_preview_shown_character(section->actor_preview)->rig->clips->len)
        sc_actor_preview_play(section->actor_preview, (ScCue){.clip = (int)clip});
}

static void on_step_back(ScPlaybackSection *section)
{
    sc_actor_preview_step(section->actor_preview, -1);
}

static void on_step(ScPlaybackSection *section)
{
    sc_actor_preview_step(section->actor_preview, 1);
}

static gboolean on_scrub(ScPlaybackSection *section, GtkScrollType how, double time)
{
    sc_actor_preview_seek(section->actor_preview, time);
    return TRUE;
}

static void show_clock(GtkWidget *scrubber)
{
    ScPlaybackSection *section =
        SC_PLAYBACK_SECTION(gtk_widget_get_ancestor(scrubber, sc_playback_section_get_type()));
    const ScPlayback *playback = sc_actor_preview_playback(section->actor_preview);
    const double time = playback != NULL ? sc_playback_time(playback) : 0;
    gtk_range_set_range(GTK_RANGE(scrubber), 0,
                        playback != NULL ? sc_playback_length(playback) : 1);
    gtk_range_set_value(GTK_RANGE(scrubber), time);
    g_autofree char *text = g_strdup_printf(_("%.0f ms"), time);
    gtk_label_set_text(GTK_LABEL(section->time), text);
}

static void show_choices(const ScPlaybackSection *section, ScActorPreviewOptions options)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    guint chosen = 0;
    for (guint i = 0; i < G_N_ELEMENTS(speeds); i++) {
        g_ptr_array_add(texts, g_strdup_printf(_("%.0f %%"), 100 * speeds[i]));
        chosen = speeds[i] == options.speed ? i : chosen;
    }
    sc_drop_down_show(section->speed, texts, chosen);
    g_ptr_array_set_size(texts, 0);
    for (guint i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_ptr_array_add(texts, g_strdup_printf(_("%d a second"), rates[i]));
        chosen = rates[i] == options.frame_rate ? i : chosen;
    }
    sc_drop_down_show(section->rate, texts, chosen);
}

static void show_clips(const ScPlaybackSection *section, const ScPlayback *playback)
{
    const ScRig *rig = sc_actor_preview_shown_character(section->actor_preview)->rig;
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (guint i = 0; i < rig->clips->len; i++)
        g_ptr_array_add(texts, sc_rig_clip(rig, (int)i)->name);
    const int clip =
        playback != NULL ? sc_playback_last_clip(playback) : sc_rig_guess_clip(rig, "idle");
    sc_drop_down_show(section->clips, texts, MAX(clip, 0));
}

static void refresh(GtkWidget *widget)
{
    ScPlaybackSection *section = SC_PLAYBACK_SECTION(widget);
    const ScActorPreviewOptions options = sc_actor_preview_options(section->actor_preview);
    const ScPlayback *playback = sc_actor_preview_playback(section->actor_preview);
    g_autofree char *summary = sc_actor_preview_summary(section->actor_preview);
    gtk_label_set_text(GTK_LABEL(section->summary), summary);
    gtk_button_set_label(GTK_BUTTON(section->place),
                         options.placing ? _("Click in the Level…") : _("Place Actor"));
    gtk_widget_set_sensitive(section->actor_buttons, playback != NULL);
    gtk_widget_set_sensitive(section->controls, playback != NULL && !options.walking);
    gtk_button_set_icon_name(GTK_BUTTON(section->play), options.playing
                                                            ? "media-playback-pause-symbolic"
                                                            : "media-playback-start-symbolic");
    gtk_check_button_set_active(GTK_CHECK_BUTTON(section->loop), options.loop);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(section->trail_overlay), options.trail_overlay);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(section->cloth_overlay), options.cloth_overlay);
    show_choices(section, options);
    show_clips(section, playback);
}

static void sc_playback_section_class_init(ScPlaybackSectionClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "effects-playback");
    SC_TEMPLATE_CHILDREN(klass, ScPlaybackSection, place, actor_buttons, summary, controls, poses,
                         clips, play, loop, time, scrubber, speed, trail_overlay);
    SC_TEMPLATE_CHILDREN(klass, ScPlaybackSection, cloth_overlay, rate, reset);
    SC_TEMPLATE_CALLBACKS(klass, on_option, on_frame, on_remove, on_clip, on_step_back, on_step,
                          on_scrub, on_selected, on_reset);
}

static void sc_playback_section_init(ScPlaybackSection *section)
{
    sc_template_init(GTK_WIDGET(section));
    for (ScPose pose = 0; pose < SC_POSE_COUNT; pose++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "label", sc_pose_label(pose), "name", sc_pose_name(pose),
                         "hexpand", TRUE, "tooltip-text", _("Play this pose over the clip"), NULL);
        sc_button_let_shrink(button);
        gtk_widget_add_css_class(button, "preset");
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_pose), section);
        gtk_grid_attach(section->poses, button, pose % POSES_IN_A_ROW, pose / POSES_IN_A_ROW, 1, 1);
    }
    sc_button_let_shrink(section->reset);
    gtk_grid_attach(section->poses, section->reset, SC_POSE_COUNT % POSES_IN_A_ROW,
                    SC_POSE_COUNT / POSES_IN_A_ROW, 2, 1);
}

GtkWidget *sc_playback_section_new(ScWorkspace *workspace)
{
    ScPlaybackSection *section = g_object_new(sc_playback_section_get_type(), NULL);
    section->workspace = workspace;
    section->actor_preview = sc_workspace_actor_preview(workspace);
    sc_refresh_with(GTK_WIDGET(section), refresh);
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(section->actor_preview), "changed");
    sc_refresh_with(section->scrubber, show_clock);
    sc_refresh_on(section->scrubber, G_OBJECT(section->actor_preview), "moved");
    return GTK_WIDGET(section);
}
