/* How Sconce copes with large levels. The arguments choose sizes and parts; none means all. Prints
 * each figure beside its target, and exits with 1 if one is missed. */
#include "editor/files/level-file.h"
#include "parts.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define FILE_LIMIT_MS 1000
#define FRAME_LIMIT 1.5
#define CLOSE_PERCENT_LIMIT 25
#define CULLED_FRAME_LIMIT 1.05
/* Of the cost of a triangle, from one size to the next. Larger levels fit the caches less well. */
#define GROWTH_LIMIT 1.5
#define OPEN_FOLDERS 8

typedef struct {
    int side; /* of the hills; 0 for none */
    Makeup makeup;
    Figures *figures;
    const char *folder; /* its own, and the home of the window */
    const char *path;
} Trial;

static const char *const task_names[TASK_COUNT] = {
    [OPEN] = "Open",
    [SAVE] = "Save",
    [FIRST_FRAME] = "First frame",
    [ORBIT_FRAME] = "Orbit frame",
    [UNCULLED_FRAME] = "Orbit frame, unculled",
    [BARE_FRAME] = "Bare GL frame",
    [CLOSE_FRAME] = "Close frame",
    [UNCULLED_CLOSE_FRAME] = "Close frame, unculled",
    [FEW_SELECTED_FRAME] = "Orbit frame, 100 selected",
    [ALL_SELECTED_FRAME] = "Orbit frame, all selected",
    [PAINT_STEP] = "Paint step",
    [UNDO] = "Undo",
    [CHECK] = "Check",
    [EXPORT] = "Export",
};

static bool write_level(const Trial *trial)
{
    g_autoptr(ScLevel) level = hills_new(trial->makeup, trial->side);
    return sc_level_save(level, trial->path, NULL);
}

static bool run_jobs(const Trial *trial)
{
    time_jobs(trial->path, trial->figures);
    return true;
}

static bool run_window(const Trial *trial)
{
    return time_window(trial->path);
}

static bool run_idle(const Trial *trial)
{
    return time_idling(EXAMPLE);
}

/* Each part starts afresh, and its peak of memory is its own. */
static bool run_apart(bool (*part)(const Trial *trial), const Trial *trial)
{
    fflush(stdout);
    const pid_t child = fork();
    g_assert(child >= 0);
    if (child == 0) {
        const char *const homes[] = {"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"};
        for (size_t i = 0; i < G_N_ELEMENTS(homes); i++)
            g_setenv(homes[i], trial->folder, TRUE);
        exit(part(trial) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return remove(path);
}

static bool run_trial(bool (*part)(const Trial *trial), Trial trial)
{
    g_autofree char *folder = g_dir_make_tmp("sconce-bench-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "hills.sconce", NULL);
    trial.folder = folder;
    trial.path = path;
    const bool met = (trial.side == 0 || run_apart(write_level, &trial)) && run_apart(part, &trial);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return met;
}

/* Ends a line of the table. `before` is the figure of the last size, or 0. */
static bool report_growth(double figure, double before, double size_ratio)
{
    const double growth = before > 0 ? figure / before / size_ratio : 0;
    if (before > 0)
        printf(" %8.2f %8.1f%s", growth, GROWTH_LIMIT, growth <= GROWTH_LIMIT ? "" : "  MISSED");
    printf("\n");
    return growth <= GROWTH_LIMIT;
}

static bool report_size(const Figures *figures, const Figures *before, int side)
{
    const double size_ratio = (double)figures->triangles / MAX(before->triangles, 1);
    const Time *times = figures->times;
    g_autofree char *title = g_strdup_printf("%zu triangles, ms", figures->triangles);
    printf("\n%-28s %8s %8s %8s %8s\n", title, "CPU", "clock", "growth", "at most");
    bool met = true;
    for (Task task = 0; task < TASK_COUNT; task++) {
        printf("%-28s %8.1f %8.1f", task_names[task], times[task].cpu, times[task].wall);
        met = report_growth(times[task].cpu, before->times[task].cpu, size_ratio) && met;
    }
    printf("%-28s %8.0f %8s", "Peak memory, MB", figures->peak_megabytes, "");
    met = report_growth(figures->peak_megabytes, before->peak_megabytes, size_ratio) && met;
    const double frame_ratio = times[ORBIT_FRAME].cpu / times[BARE_FRAME].cpu;
    met = report_against("Orbit frame over bare frame, CPU", frame_ratio, FRAME_LIMIT) && met;
    if (side != LEVEL_SIDE)
        return met;
    const double close_percent =
        100.0 * (double)figures->triangles_sent[CLOSE_FRAME] / (double)figures->triangles;
    met =
        report_against("Triangles in a close frame, %", close_percent, CLOSE_PERCENT_LIMIT) && met;
    const double culled_ratio = times[ORBIT_FRAME].cpu / times[UNCULLED_FRAME].cpu;
    met = report_against("Orbit frame over unculled, CPU", culled_ratio, CULLED_FRAME_LIMIT) && met;
    met = report_against("Open, by the clock", times[OPEN].wall, FILE_LIMIT_MS) && met;
    return report_against("Save, by the clock", times[SAVE].wall, FILE_LIMIT_MS) && met;
}

static const char *const parts[] = {"26000", "260000", "1000000", "tiles", "meshes", "idle", NULL};

static bool is_chosen(const char *const *chosen, const char *part)
{
    return chosen[0] == NULL || g_strv_contains(chosen, part);
}

static bool run_sizes(const char *const *chosen)
{
    /* In the order of `parts`. */
    static const int sides[] = {38, LEVEL_SIDE, 236};
    Figures *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    Figures before = {0};
    bool met = true;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        *shared = (Figures){0};
        if (!is_chosen(chosen, parts[i]))
            continue;
        met = run_trial(run_jobs, (Trial){sides[i], MANY_TILES, shared}) &&
              report_size(shared, &before, sides[i]) && met;
        before = *shared;
    }
    return met;
}

int main(int argc, char **argv)
{
    const char *const *chosen = (const char *const *)argv + 1;
    for (int i = 1; i < argc; i++) {
        if (!g_strv_contains(parts, argv[i])) {
            g_printerr("Usage: %s [26000] [260000] [1000000] [tiles] [meshes] [idle]\n", argv[0]);
            return 2;
        }
    }
    bool met = run_sizes(chosen);
    for (Makeup makeup = MANY_TILES; makeup <= FEW_MESHES; makeup++) {
        const char *name = makeup == MANY_TILES ? "tiles" : "meshes";
        if (!is_chosen(chosen, name))
            continue;
        printf("\nThe longest turn of the window's thread, on the %s, in ms of CPU\n", name);
        met = run_trial(run_window, (Trial){LEVEL_SIDE, makeup}) && met;
    }
    if (is_chosen(chosen, "idle")) {
        printf("\nThe example, left alone for 3 s\n");
        met = run_trial(run_idle, (Trial){0}) && met;
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
