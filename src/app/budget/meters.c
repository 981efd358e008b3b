#include "app/budget/meters.h"

#include "app/widgets/parts.h"

#include <glib/gi18n.h>

typedef enum {
    MEDIAN,
    P95,
    WORST,
    TEXTURES,
    MESHES,
    METER_COUNT,
} Meter;

static const struct {
    const char *name, *label, *tooltip;
} kinds[METER_COUNT] = {
    [MEDIAN] = {"budget-median", N_("Median"), N_("Half of the views have more triangles")},
    [P95] = {"budget-p95", N_("95th percentile"),
             N_("One view in 20 has more triangles; the level fits if this is within the limit")},
    [WORST] = {"budget-worst", N_("Worst"), N_("The most triangles in any view")},
    [TEXTURES] = {"budget-textures", N_("Textures"), N_("The memory for textures and palettes")},
    [MESHES] = {"budget-meshes", N_("Meshes"), N_("The memory for the triangles that are drawn")},
};

struct _ScBudgetMeters {
    GtkGrid parent;
    GtkLabel *triangle_limit;
    GtkWidget *bars[METER_COUNT], *values[METER_COUNT];
};

G_DEFINE_FINAL_TYPE(ScBudgetMeters, sc_budget_meters, GTK_TYPE_GRID)

static void sc_budget_meters_class_init(ScBudgetMetersClass *klass)
{
}

static void add_meter(ScBudgetMeters *meters, Meter meter, int row)
{
    GtkWidget *label = sc_label_new(_(kinds[meter].label));
    gtk_widget_set_tooltip_text(label, _(kinds[meter].tooltip));
    meters->bars[meter] =
        g_object_new(GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    sc_describe(meters->bars[meter], _(kinds[meter].label), _(kinds[meter].tooltip));
    meters->values[meter] =
        g_object_new(GTK_TYPE_LABEL, "name", kinds[meter].name, "xalign", 1.0, NULL);
    gtk_grid_attach(GTK_GRID(meters), label, 0, row, 1, 1);
    gtk_grid_attach(GTK_GRID(meters), meters->bars[meter], 1, row, 1, 1);
    gtk_grid_attach(GTK_GRID(meters), meters->values[meter], 2, row, 1, 1);
}

static GtkWidget *add_caption(ScBudgetMeters *meters, const char *text, int row)
{
    GtkWidget *label = sc_label_new(text);
    gtk_widget_add_css_class(label, "dim-label");
    gtk_grid_attach(GTK_GRID(meters), label, 0, row, 3, 1);
    return label;
}

static void sc_budget_meters_init(ScBudgetMeters *meters)
{
    g_object_set(meters, "column-spacing", SC_SPACING, "row-spacing", SC_SPACING / 2, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(meters), "budget-meters");
    int row = 0;
    meters->triangle_limit = GTK_LABEL(add_caption(meters, "", row++));
    for (Meter meter = 0; meter < METER_COUNT; meter++) {
        if (meter == TEXTURES)
            add_caption(meters, _("Memory, in KiB"), row++);
        add_meter(meters, meter, row++);
    }
    sc_budget_meters_show(meters, NULL);
}

/* `style` is a colour of libadwaita's. */
static void show_meter(const ScBudgetMeters *meters, Meter meter, size_t used, size_t limit,
                       const char *style)
{
    g_autofree char *text = meter < TEXTURES ? g_strdup_printf("%'zu", used)
                                             : g_strdup_printf(_("%'zu of %'zu"), used, limit);
    gtk_label_set_text(GTK_LABEL(meters->values[meter]), limit > 0 ? text : "–");
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(meters->bars[meter]),
                                  MIN((double)used / (double)MAX(limit, 1), 1));
    gtk_widget_set_css_classes(meters->bars[meter], (const char *[]){"horizontal", style, NULL});
    gtk_widget_set_css_classes(meters->values[meter], (const char *[]){"numeric", style, NULL});
}

void sc_budget_meters_show(ScBudgetMeters *meters, const ScBudget *budget)
{
    const size_t limit = budget != NULL ? budget->limits.triangles : 0;
    g_autofree char *caption = g_strdup_printf(_("Triangles in view, of %'zu"), limit);
    gtk_label_set_text(meters->triangle_limit, budget != NULL ? caption : _("Triangles in view"));
    if (budget == NULL) {
        for (Meter meter = 0; meter < METER_COUNT; meter++)
            show_meter(meters, meter, 0, 0, NULL);
        return;
    }
    const ScViewCounts *views = &budget->views;
    const ScTextureFit *textures = budget->textures;
    show_meter(meters, MEDIAN, views->median, limit, views->median > limit ? "error" : NULL);
    show_meter(meters, P95, views->p95, limit, views->p95 > limit ? "error" : NULL);
    show_meter(meters, WORST, views->max, limit, views->max > limit ? "warning" : NULL);
    show_meter(meters, TEXTURES, sc_kib(textures->bytes), sc_kib(textures->limit),
               textures->fits ? NULL : "error");
    show_meter(meters, MESHES, sc_kib(budget->mesh_bytes), sc_kib(budget->limits.mesh_bytes),
               sc_budget_meshes_fit(budget) ? NULL : "error");
}

void sc_label_show_verdict(GtkLabel *label, const ScBudget *budget)
{
    static const char *const verdicts[SC_PLATFORM_COUNT][2] = {
        [SC_PLATFORM_PS1] = {N_("Does not fit the PlayStation"), N_("Fits the PlayStation")},
        [SC_PLATFORM_N64] = {N_("Does not fit the Nintendo 64"), N_("Fits the Nintendo 64")},
    };
    const bool fits = sc_budget_fits(budget);
    gtk_label_set_text(label, _(verdicts[budget->platform][fits]));
    gtk_widget_set_css_classes(GTK_WIDGET(label),
                               (const char *[]){"heading", fits ? "success" : "error", NULL});
}

void sc_label_show_status(GtkLabel *label, const char *text)
{
    gtk_label_set_text(label, text);
    gtk_widget_set_css_classes(GTK_WIDGET(label), (const char *[]){"dim-label", NULL});
}
