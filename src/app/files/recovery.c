#include "app/files/recovery.h"

#include "app/files/opening.h"
#include "app/widgets/question.h"

#include <glib/gi18n.h>

typedef struct {
    ScWorkspace *workspace;
    GPtrArray *drafts; /* ScDraft; the first is the one on offer */
} Offer;

static void offer_next(Offer *offer);

static void on_offer_answered(Offer *offer, const char *response)
{
    g_autoptr(ScDraft) draft = g_ptr_array_steal_index(offer->drafts, 0);
    if (g_str_equal(response, "discard"))
        sc_draft_discard(draft);
    if (g_str_equal(response, "recover")) {
        /* The window holds one level; the other drafts wait for the next time. */
        g_ptr_array_set_size(offer->drafts, 0);
        sc_open_draft(offer->workspace, draft);
    }
    offer_next(offer);
}

static void offer_next(Offer *offer)
{
    if (offer->drafts->len == 0) {
        g_ptr_array_unref(offer->drafts);
        g_free(offer);
        return;
    }
    const ScDraftOrigin *origin = sc_draft_origin(offer->drafts->pdata[0]);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(origin->time);
    g_autofree char *when = time != NULL ? g_date_time_format(time, "%x %X") : g_strdup("?");
    g_autofree char *body = g_strdup_printf(
        _("Sconce ended before “%s” was saved. There is a draft from %s."), origin->title, when);
    const ScAnswer answers[] = {
        {"close", _("_Later")},
        {"discard", _("_Discard"), SC_ANSWER_DESTRUCTIVE},
        {"recover", _("_Recover"), SC_ANSWER_SUGGESTED},
        {0},
    };
    GObject *dialog =
        sc_ask(sc_workspace_window(offer->workspace), _("Recover Unsaved Work?"), body, answers);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(on_offer_answered), offer);
}

bool sc_offer_drafts(ScWorkspace *workspace)
{
    g_autofree char *folder = sc_drafts_folder();
    Offer *offer = g_new(Offer, 1);
    *offer = (Offer){workspace, sc_drafts_find_orphaned(folder)};
    const bool any = offer->drafts->len > 0;
    offer_next(offer);
    return any;
}
