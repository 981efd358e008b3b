#include "app/play/playing.h"

#include "app/application/installation.h"
#include "app/files/export-memory.h"
#include "app/files/exporting.h"
#include "app/lighting/scenarios.h"
#include "app/workspace/job.h"
#include "editor/play/game-command.h"
#include "editor/play/game-process.h"
#include "editor/play/play-start.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

#define MAX_LOG_LINES 2000
#define FOLDER_MODE 0700
#define NOTE_TAG "note"
#define FAILURE_TAG "failure"

typedef struct {
    ScPlaySettings settings;
    bool settings_known;
    GtkTextBuffer *log;
    ScGameProcess *game; /* NULL unless it is running */
} Playing;

typedef struct {
    ScJob job;
    ScLevelToExport source;
    ScExportOptions options;
    bool from_camera;
    ScPlayCamera camera;
    char *command, *path;
    char *level_path; /* NULL for a level without a file */
    char *folder;     /* that the game runs in */
    GStrv words;
    ScExportStats stats;
} PlayJob;

static void free_state(gpointer data)
{
    Playing *state = data;
    sc_play_settings_clear(&state->settings);
    g_clear_object(&state->game);
    g_clear_object(&state->log);
    g_free(state);
}

static Playing *state_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "playing", sizeof(Playing), free_state);
}

static const char *level_path_of(const ScWorkspace *workspace)
{
    return sc_document_path(sc_workspace_document(workspace));
}

ScPlaySettings *sc_playing_settings(const ScWorkspace *workspace)
{
    Playing *state = state_of(workspace);
    if (!state->settings_known) {
        sc_play_settings_clear(&state->settings);
        state->settings = sc_play_settings_load(level_path_of(workspace));
        state->settings_known = true;
    }
    return &state->settings;
}

void sc_playing_keep_settings(ScWorkspace *workspace)
{
    sc_play_settings_save(sc_playing_settings(workspace), level_path_of(workspace));
    g_signal_emit_by_name(workspace, "playing-changed");
}

GtkTextBuffer *sc_playing_log(const ScWorkspace *workspace)
{
    return state_of(workspace)->log;
}

/* `tag` may be NULL. */
static void log_lines(const ScWorkspace *workspace, const char *lines, const char *tag)
{
    GtkTextBuffer *log = sc_playing_log(workspace);
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(log, &end);
    gtk_text_buffer_insert_with_tags_by_name(log, &end, lines, -1, tag, NULL);
    const int excess = gtk_text_buffer_get_line_count(log) - 1 - MAX_LOG_LINES;
    if (excess <= 0)
        return;
    gtk_text_buffer_get_start_iter(log, &start);
    gtk_text_buffer_get_iter_at_line(log, &end, excess);
    gtk_text_buffer_delete(log, &start, &end);
}

static void note(ScWorkspace *workspace, const char *text, bool failure)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *line = g_strconcat(valid, "\n", NULL);
    log_lines(workspace, line, failure ? FAILURE_TAG : NOTE_TAG);
    if (failure)
        sc_workspace_notify(workspace, "%s", valid);
}

static void on_output(ScWorkspace *workspace, const char *lines)
{
    log_lines(workspace, lines, NULL);
}

static void on_ended(ScWorkspace *workspace, ScGameProcess *game)
{
    bool failed = false;
    g_autofree char *outcome = sc_game_process_outcome(game, &failed);
    note(workspace, outcome, failed);
    g_clear_object(&state_of(workspace)->game);
    g_signal_emit_by_name(workspace, "playing-changed");
}

static GStrv words_of(const PlayJob *play, ScStance start, GError **error)
{
    const vec4s place = glms_vec4(
        glms_vec3_scale(start.position, sc_level_grid(play->source.level)->metres_per_cell),
        sc_facing_wrapped(start.facing));
    char numbers[4][G_ASCII_DTOSTR_BUF_SIZE];
    for (int i = 0; i < 4; i++)
        g_ascii_formatd(numbers[i], sizeof numbers[i], "%.3f", place.raw[i] + 0.0);
    g_autofree char *folder = g_path_get_dirname(play->path);
    g_autofree char *examples = sc_installation_examples_folder();
    const ScPlaceholder placeholders[] = {
        {"export", play->path},
        {"folder", folder},
        {"level", play->level_path, _("the level has not been saved yet")},
        {"examples", examples},
        {"x", numbers[0]},
        {"y", numbers[1]},
        {"z", numbers[2]},
        {"facing", numbers[3]},
        {0},
    };
    return sc_game_command_words(play->command, placeholders, error);
}

static bool work(ScJob *job, GError **error)
{
    PlayJob *play = (PlayJob *)job;
    ScLevel *level = play->source.level;
    const ScPlayCamera *camera = &play->camera;
    ScStance start = sc_zone_arrival(level, sc_level_zone_or_start(level, SC_NO_ID));
    if (play->from_camera &&
        !sc_stance_at_camera(level, &camera->view, camera->sees ? &camera->seen : NULL, &start,
                             error))
        return false;
    /* First, so that a slip in the command is told at once. */
    play->words = words_of(play, start, error);
    return play->words != NULL && sc_level_to_export_settle(&play->source, job->progress, error) &&
           (!play->from_camera || sc_level_start_at(level, start, error)) &&
           sc_export(level, play->path, play->options, job->progress, &play->stats, error);
}

/* As a shell would need it, for trying it there. */
static char *command_for_display(GStrv words)
{
    GString *text = g_string_new("$");
    for (GStrv each = words; *each != NULL; each++) {
        const size_t plain = strspn(*each, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/.,:=_+-");
        g_autofree char *word =
            plain > 0 && (*each)[plain] == '\0' ? g_strdup(*each) : g_shell_quote(*each);
        g_string_append_printf(text, " %s", word);
    }
    return g_string_free(text, FALSE);
}

static void fail(ScJob *job, const GError *error)
{
    note(job->workspace, error->message, true);
}

static void finish(ScJob *job)
{
    const PlayJob *play = (PlayJob *)job;
    Playing *state = state_of(job->workspace);
    g_clear_object(&state->game);
    g_autofree char *left_out = sc_export_left_out_text(&play->stats);
    if (left_out != NULL) {
        g_autofree char *text = g_strdup_printf(_("Left out of the export: %s"), left_out);
        note(job->workspace, text, false);
    }
    g_autofree char *shown = command_for_display(play->words);
    note(job->workspace, shown, false);
    g_autoptr(GError) error = NULL;
    state->game = sc_game_process_new((const char *const *)play->words, play->folder, &error);
    if (state->game == NULL) {
        fail(job, error);
        return;
    }
    g_signal_connect_swapped(state->game, "output", G_CALLBACK(on_output), job->workspace);
    g_signal_connect_swapped(state->game, "ended", G_CALLBACK(on_ended), job->workspace);
    g_signal_emit_by_name(job->workspace, "playing-changed");
}

static void clear(ScJob *job)
{
    PlayJob *play = (PlayJob *)job;
    sc_level_to_export_clear(&play->source);
    g_free(play->command);
    g_free(play->path);
    g_free(play->level_path);
    g_free(play->folder);
    g_strfreev(play->words);
}

static const ScJobType play_type = {
    sizeof(PlayJob), SC_JOB_FOR_LEVEL, .work = work, .finish = finish, .fail = fail, .clear = clear,
};

/* Those of the level's last export in that format, with the lighting that the viewport shows. */
static ScExportOptions options_for(const ScWorkspace *workspace, const ScExporter *exporter)
{
    ScExportOptions options;
    g_autofree char *last = sc_export_recall(workspace, &options);
    if (last == NULL || sc_exporter_for(last, options.target) != exporter)
        options = (ScExportOptions){.target = exporter->target};
    const ScScenarioBlend blend = sc_scenarios_shown(workspace);
    options.scenario = blend.amount < 0.5F ? blend.from : blend.to;
    return options;
}

static void choose_paths(PlayJob *play, const ScPlaySettings *settings)
{
    const ScPlayCommand chosen = sc_play_settings_command(settings);
    const char *level_path = level_path_of(play->job.workspace);
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "sconce", "play", NULL);
    g_mkdir_with_parents(cache, FOLDER_MODE);
    play->level_path = level_path != NULL ? g_canonicalize_filename(level_path, NULL) : NULL;
    play->folder = settings->with == SC_PLAY_OWN && level_path != NULL
                       ? g_path_get_dirname(play->level_path)
                       : g_strdup(cache);
    g_autofree char *typed = sc_expand_home(chosen.file);
    g_autofree char *path = typed[0] != '\0' ? g_canonicalize_filename(typed, play->folder)
                                             : g_build_filename(cache, "level", NULL);
    const char *suffix = chosen.exporter->suffix;
    play->path = g_strconcat(path, sc_path_has_suffix(path, suffix) ? "" : suffix, NULL);
}

void sc_playing_start(ScWorkspace *workspace, const ScPlayCamera *camera)
{
    /* One at a time, or an older level could be the last to reach the file. */
    if (sc_jobs_find(workspace, &play_type) != NULL) {
        sc_workspace_notify(workspace, _("The last export is still being written"));
        return;
    }
    Playing *state = state_of(workspace);
    if (state->game != NULL) {
        g_signal_handlers_disconnect_by_func(state->game, on_output, workspace);
        sc_game_process_stop(state->game);
    }
    gtk_text_buffer_set_text(state->log, "", 0);
    const ScPlaySettings *settings = sc_playing_settings(workspace);
    const ScPlayCommand chosen = sc_play_settings_command(settings);
    PlayJob *play = (PlayJob *)sc_job_new(&play_type, workspace);
    play->source = sc_level_to_export(workspace);
    play->options = options_for(workspace, chosen.exporter);
    play->from_camera = camera != NULL;
    play->camera = camera != NULL ? *camera : (ScPlayCamera){0};
    play->command = g_strdup(chosen.command);
    choose_paths(play, settings);
    sc_job_start(&play->job, g_strdup(_("Exporting")));
    /* The level may have been saved under another name since they were last kept. */
    sc_playing_keep_settings(workspace);
}

bool sc_playing_is_active(const ScWorkspace *workspace)
{
    return state_of(workspace)->game != NULL || sc_jobs_find(workspace, &play_type) != NULL;
}

void sc_playing_stop(ScWorkspace *workspace)
{
    sc_jobs_cancel(workspace, &play_type);
    if (state_of(workspace)->game != NULL)
        sc_game_process_stop(state_of(workspace)->game);
}

void sc_playing_end_now(ScWorkspace *workspace)
{
    sc_jobs_cancel(workspace, &play_type);
    g_clear_object(&state_of(workspace)->game);
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    if (change->key_count != 0)
        return;
    state_of(workspace)->settings_known = false;
    g_signal_emit_by_name(workspace, "playing-changed");
}

void sc_playing_init(ScWorkspace *workspace)
{
    GtkTextBuffer *log = state_of(workspace)->log = gtk_text_buffer_new(NULL);
    gtk_text_buffer_set_enable_undo(log, FALSE);
    gtk_text_buffer_create_tag(log, NOTE_TAG, "weight", PANGO_WEIGHT_BOLD, NULL);
    gtk_text_buffer_create_tag(log, FAILURE_TAG, "weight", PANGO_WEIGHT_BOLD, "foreground",
                               "#ed5b57", NULL);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
    g_signal_connect(workspace, "closed", G_CALLBACK(sc_playing_end_now), NULL);
}
