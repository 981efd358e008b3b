#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/printable.h"
#include "app/cli/problem-list.h"
#include "app/cli/progress-meter.h"

#include "editor/budget/fit.h"
#include "editor/problems/problems.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

static json_object *add_object(json_object *parent, const char *key)
{
    json_object *object = json_object_new_object();
    json_object_object_add(parent, key, object);
    return object;
}

static void add_count(json_object *object, const char *key, size_t count)
{
    json_object_object_add(object, key, json_object_new_uint64(count));
}

static void add_point(json_object *object, const char *key, vec3s point)
{
    json_object *list = json_object_new_array();
    for (int axis = 0; axis < 3; axis++)
        json_object_array_add(list, sc_json_new_float(point.raw[axis]));
    json_object_object_add(object, key, list);
}

static void add_memory(json_object *parent, const char *key, size_t used, size_t limit)
{
    json_object *object = add_object(parent, key);
    add_count(object, "used", used);
    add_count(object, "limit", limit);
}

static void print_json(const ScBudget *budget, const GPtrArray *problems)
{
    g_autoptr(json_object) object = json_object_new_object();
    json_object_object_add(object, "fits", json_object_new_boolean(sc_budget_fits(budget)));
    json_object *views = add_object(object, "triangles_in_view");
    add_count(views, "median", budget->views.median);
    add_count(views, "p95", budget->views.p95);
    add_count(views, "max", budget->views.max);
    add_count(views, "limit", budget->limits.triangles);
    add_memory(object, "texture_bytes", budget->textures->bytes, budget->textures->limit);
    add_memory(object, "mesh_bytes", budget->mesh_bytes, budget->limits.mesh_bytes);
    add_count(object, "triangles", budget->triangles);
    const ScRay worst = sc_budget_worst_view(budget);
    json_object *view = add_object(object, "worst_view");
    add_point(view, "eye", worst.origin);
    add_point(view, "target", glms_vec3_add(worst.origin, worst.direction));
    json_object_object_add(object, "problems", sc_problems_json(problems));
    sc_command_print_json(object);
}

/* As --eye and --target take it. */
static char *point_text(vec3s point)
{
    char texts[3][G_ASCII_DTOSTR_BUF_SIZE];
    for (int axis = 0; axis < 3; axis++)
        g_ascii_formatd(texts[axis], sizeof texts[axis], "%.2f", point.raw[axis]);
    return g_strjoin(",", texts[0], texts[1], texts[2], NULL);
}

static void print_lines(const ScBudget *budget, const GPtrArray *problems)
{
    const ScRay worst = sc_budget_worst_view(budget);
    g_autofree char *eye = point_text(worst.origin);
    g_autofree char *target = point_text(glms_vec3_add(worst.origin, worst.direction));
    g_print(_("Triangles in view: median %u, 95th percentile %u, worst %u, limit %d\n"),
            budget->views.median, budget->views.p95, budget->views.max, budget->limits.triangles);
    g_print(_("Worst view: --eye=%s --target=%s\n"), eye, target);
    g_print(_("Textures: %zu of %zu KiB\n"), sc_kib(budget->textures->bytes),
            sc_kib(budget->textures->limit));
    g_print(_("Meshes: %zu of %zu KiB, triangles: %zu\n"), sc_kib(budget->mesh_bytes),
            sc_kib(budget->limits.mesh_bytes), budget->triangles);
    sc_problems_print(problems);
    g_print("%s\n", sc_budget_fits(budget) ? _("The level fits") : _("The level does not fit"));
}

static void report(const ScBudget *budget, bool as_json)
{
    if (as_json)
        sc_command_use_c_locale();
    g_autoptr(GPtrArray) problems = sc_problems_find_in_budget(budget);
    if (as_json)
        print_json(budget, problems);
    else
        print_lines(budget, problems);
}

static bool measure(const ScLevel *level, ScBudgetRequest request, bool as_json, GError **error)
{
    ScProgressMeter *meter = sc_progress_meter_new(_("Working out the budget"));
    g_autoptr(ScBudget) budget =
        sc_budget_new(level, request, sc_progress_meter_progress(meter), error);
    sc_progress_meter_free(meter);
    if (budget != NULL)
        report(budget, as_json);
    return budget != NULL;
}

static ScBudgetFit *fit_in_place(ScLevel *level, ScBudgetRequest request, GError **error)
{
    ScProgressMeter *meter = sc_progress_meter_new(_("Fitting to the budget"));
    g_autoptr(ScBudgetFit) fit =
        sc_budget_fit_new(level, request, sc_progress_meter_progress(meter), error);
    sc_progress_meter_free(meter);
    if (fit == NULL)
        return NULL;
    if (!sc_budget_fits(fit->after)) {
        g_autoptr(GPtrArray) problems = sc_problems_find_in_budget(fit->after);
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    _("no settings make it fit. At the best: %s"),
                    ((const ScProblem *)problems->pdata[0])->message);
        return NULL;
    }
    g_autoptr(ScEdit) edit = sc_edit_new(level, _("Fit to Budget"));
    sc_edit_fit_to_budget(edit, fit);
    return sc_edit_apply(edit, level, error) ? g_steal_pointer(&fit) : NULL;
}

static void print_costs(const ScBudgetFit *fit)
{
    g_auto(GStrv) lines = sc_budget_fit_describe(fit);
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *text = sc_printable(*line);
        g_printerr("%s\n", text);
    }
}

ScExit sc_command_budget(const ScCommand *command, int argc, char **argv)
{
    g_autofree char *platform = NULL;
    g_autofree char *scenario = NULL;
    g_autofree char *to = NULL;
    gboolean fits = FALSE;
    gboolean as_json = FALSE;
    const GOptionEntry entries[] = {
        {"platform", 0, 0, G_OPTION_ARG_STRING, &platform,
         N_("The console; that of the level’s profile if not given"), "ps1|n64"},
        {"scenario", 0, 0, G_OPTION_ARG_STRING, &scenario, N_("The scenario that the console gets"),
         N_("NAME")},
        {"fit", 0, 0, G_OPTION_ARG_NONE, &fits,
         N_("Find the settings that fit and give up the least, and save them")},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &to, N_("Save here and not in place"), N_("OUT")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print the budget as one JSON object")},
        {0},
    };
    g_autofree char *path = sc_command_parse(command, entries, argc, argv);
    if (path == NULL)
        return SC_EXIT_USAGE;
    ScBudgetRequest request = {0};
    g_autoptr(GError) error = NULL;
    if (platform != NULL && !sc_platform_parse(platform, &request.platform))
        return sc_command_misused(command, _("--platform takes ps1 or n64, not “%s”"), platform);
    if (to != NULL && !fits)
        return sc_command_misused(command, _("-o needs --fit"));
    if (!sc_command_check_level_name(to, &error))
        return sc_command_misused(command, "%s", error->message);

    g_auto(ScOutput) output = {0};
    const ScKinds changed = SC_KIND_BIT(SC_KIND_PROFILE) | SC_KIND_BIT(SC_KIND_TEXTURE);
    g_autoptr(ScLevel) level = sc_output_open_level(&output, path, to, changed, &error);
    if (level == NULL ||
        !sc_command_find_scenario(level, path, scenario, &request.scenario, &error))
        return sc_command_failed(error);
    request.platform = platform != NULL ? request.platform : sc_level_profile(level)->platform;
    if (request.platform == SC_PLATFORM_NONE)
        return sc_command_misused(command,
                                  _("the level has no platform: add --platform ps1 or n64"));
    g_autoptr(ScBudgetFit) fit = fits ? fit_in_place(level, request, &error) : NULL;
    if (fits ? fit == NULL : !measure(level, request, as_json, &error)) {
        sc_prefix_path(&error, path);
        return sc_command_failed(error);
    }
    if (!fits)
        return SC_EXIT_OK;
    if (!sc_output_save(&output, level, &error))
        return sc_command_failed(error);
    print_costs(fit);
    report(fit->after, as_json);
    return SC_EXIT_OK;
}
