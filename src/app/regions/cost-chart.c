#include "app/regions/widgets.h"
#include "app/widgets/parts.h"
#include "app/widgets/template.h"
#include "model/display/region-style.h"

#include <glib/gi18n.h>

#define PLOT_HEIGHT 80.0F
#define AXIS_HEIGHT 13.0F
#define HEADROOM 1.08F
#define NUMBER_EVERY 4
#define OVER_BUDGET ((GdkRGBA){0.95F, 0.25F, 0.2F, 1})

G_DECLARE_FINAL_TYPE(ScCostChart, sc_cost_chart, SC, COST_CHART, GtkBox)

struct _ScCostChart {
    GtkBox parent;
    ScRegionCosts costs;
    size_t budget;
    GtkLabel *summary, *in_view, *warning;
};

G_DEFINE_FINAL_TYPE(ScCostChart, sc_cost_chart, GTK_TYPE_BOX)

static float bar_pitch(GtkWidget *widget)
{
    return (float)gtk_widget_get_width(widget) / SC_REGION_COUNT;
}

static float y_of(const ScCostChart *chart, size_t triangles)
{
    const float top = HEADROOM * MAX(MAX(chart->costs.maximum, chart->budget), 1);
    return roundf(PLOT_HEIGHT * (1 - triangles / top));
}

/* The bars go in the room that is left above the labels. */
static void snapshot_chart(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const ScCostChart *chart = SC_COST_CHART(widget);
    const float pitch = bar_pitch(widget);
    const float width = gtk_widget_get_width(widget);
    sc_snapshot_box(snapshot, sc_widget_text_color(widget, 0.05F),
                    GRAPHENE_RECT_INIT(0, 0, width, PLOT_HEIGHT));
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        const float x = roundf(region * pitch);
        const float bar = roundf((region + 1) * pitch) - x - 1;
        g_autofree char *number = g_strdup_printf("%d", region);
        if (region % NUMBER_EVERY == 0)
            sc_snapshot_text(snapshot, widget, number, sc_widget_text_color(widget, 0.7F),
                             GRAPHENE_RECT_INIT(x, PLOT_HEIGHT + 3, bar, AXIS_HEIGHT - 3));
        if (!(chart->costs.used & sc_region_bit(region)))
            continue;
        const size_t drawn = chart->costs.drawn_from[region];
        const float y = y_of(chart, drawn);
        sc_snapshot_box(snapshot,
                        drawn > chart->budget ? OVER_BUDGET : sc_widget_text_color(widget, 0.5F),
                        GRAPHENE_RECT_INIT(x, y, bar, PLOT_HEIGHT - y));
        sc_snapshot_box(snapshot, sc_rgba_of(sc_region_color(region), 1),
                        GRAPHENE_RECT_INIT(x, PLOT_HEIGHT, bar, 3));
    }
    sc_snapshot_box(snapshot, sc_widget_text_color(widget, 1),
                    GRAPHENE_RECT_INIT(0, y_of(chart, chart->budget), width, 1));
    GTK_WIDGET_CLASS(sc_cost_chart_parent_class)->snapshot(widget, snapshot);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
    const ScRegionCosts *costs = &SC_COST_CHART(widget)->costs;
    const int region = CLAMP((int)(x / bar_pitch(widget)), 0, SC_REGION_COUNT - 1);
    g_autofree char *text = g_strdup_printf(
        ngettext("Region %d holds %'zu triangle and draws %'zu",
                 "Region %d holds %'zu triangles and draws %'zu", costs->inside[region]),
        region, costs->inside[region], costs->drawn_from[region]);
    gtk_tooltip_set_text(tooltip, text);
    return y < PLOT_HEIGHT + AXIS_HEIGHT && (costs->used & sc_region_bit(region));
}

void sc_cost_chart_show(GtkWidget *chart, const ScRegionCosts *costs, size_t budget)
{
    ScCostChart *self = SC_COST_CHART(chart);
    self->costs = *costs;
    self->budget = budget;
    int over = 0;
    for (int region = 0; region < SC_REGION_COUNT; region++)
        over += (costs->used & sc_region_bit(region)) && costs->drawn_from[region] > budget;
    g_autofree char *summary = g_strdup_printf(
        _("Maximum %'zu and mean %'zu of %'zu triangles. The line is the budget, %'zu."),
        costs->maximum, costs->mean, costs->total, budget);
    g_autofree char *warning = g_strdup_printf(
        ngettext("%d region is over the budget", "%d regions are over the budget", over), over);
    gtk_label_set_text(self->summary, summary);
    gtk_label_set_text(self->warning, warning);
    gtk_widget_set_visible(GTK_WIDGET(self->warning), over > 0);
    gtk_widget_queue_draw(chart);
}

void sc_cost_chart_show_in_view(GtkWidget *chart, const ScInView *triangles)
{
    g_autofree char *text =
        triangles != NULL
            ? g_strdup_printf(_("In view: median %'u, 95th percentile %'u, worst %'u"),
                              triangles->median, triangles->p95, triangles->max)
            : g_strdup(_("In view: counting…"));
    gtk_label_set_text(SC_COST_CHART(chart)->in_view, text);
}

static void sc_cost_chart_class_init(ScCostChartClass *klass)
{
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot_chart;
    GTK_WIDGET_CLASS(klass)->query_tooltip = query_tooltip;
    sc_template_set(GTK_WIDGET_CLASS(klass), "cost-chart");
    SC_TEMPLATE_CHILDREN(klass, ScCostChart, summary, in_view, warning);
}

static void sc_cost_chart_init(ScCostChart *chart)
{
    sc_template_init(GTK_WIDGET(chart));
    gtk_widget_set_margin_top(GTK_WIDGET(chart->summary), PLOT_HEIGHT + AXIS_HEIGHT + SC_SPACING);
}

GtkWidget *sc_cost_chart_new(void)
{
    return g_object_new(sc_cost_chart_get_type(), NULL);
}
