#include "app/widgets/reveal.h"

#define DATA_KEY "sc-reveal"
/* A frame's tick comes before its layout, so only the second finds a new row in its place. */
#define TICKS 2

typedef struct {
    guint position;
    guint ticks_left;
} Reveal;

static void scroll_to(GtkWidget *view, guint position)
{
    gtk_widget_activate_action(view, "list.scroll-to-item", "u", position);
}

static gboolean on_tick(GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
    Reveal *reveal = data;
    if (--reveal->ticks_left > 0)
        return G_SOURCE_CONTINUE;
    if (gtk_widget_get_mapped(view))
        scroll_to(view, reveal->position);
    return G_SOURCE_REMOVE;
}

void sc_reveal_row(GtkWidget *view, guint position)
{
    Reveal *reveal = g_object_get_data(G_OBJECT(view), DATA_KEY);
    if (reveal == NULL) {
        reveal = g_new0(Reveal, 1);
        g_object_set_data_full(G_OBJECT(view), DATA_KEY, reveal, g_free);
    }
    if (reveal->ticks_left == 0)
        gtk_widget_add_tick_callback(view, on_tick, reveal, NULL);
    *reveal = (Reveal){position, TICKS};
    scroll_to(view, position);
}
