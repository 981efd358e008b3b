/* Picks the target of a link of the selection. It stands in for the tool in hand until a click. */
#include "editor/edits/targets.h"
#include "editor/tools/indicators.h"
#include "editor/tools/link-marks.h"
#include "editor/tools/marks.h"
#include "editor/tools/tool.h"
#include "model/level/hierarchy.h"

#include <glib/gi18n.h>

#define MAX_PREVIEWS 64

/* Closed groups are no obstacle, since the door of a house is a likelier target than the house. */
static ScHit pointed(ScToolContext *context)
{
    ScHit hit = sc_tool_selectable_hit(context);
    const ScRecord *node = hit.found ? sc_level_find(sc_tool_level(context), hit.key) : NULL;
    const ScTile *tile = sc_tile_cast(node);
    /* A path replaces the tiles that it has laid. */
    if (node != NULL && node->parent != SC_NO_ID &&
        (context->pointer.control || (tile != NULL && tile->laid != SC_LAID_BY_HAND)))
        hit.key = (ScKey){SC_KIND_GROUP, node->parent};
    hit.found = hit.found && (SC_KIND_BIT(hit.key.kind) & SC_LINKABLE_KINDS) &&
                !sc_selection_contains(sc_tool_selection(context), hit.key);
    return hit;
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    const ScHit hit = pointed(context);
    if (!hit.found)
        return NULL;
    const ScSelection *selection = sc_tool_selection(context);
    g_autoptr(GError) error = NULL;
    if (!sc_link_nodes(context->document, sc_selection_keys(selection),
                       sc_selection_count(selection), context->link_key, hit.key,
                       context->pointer.shift, &error))
        sc_tool_notify(context, error->message);
    else if (!context->pointer.shift)
        g_clear_pointer(&context->link_key, g_free);
    return NULL;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScHit hit = pointed(context);
    if (!hit.found)
        return;
    sc_mark_hovered(context, hit, view, overlay);
    const ScLevel *level = sc_tool_level(context);
    const ScSelection *selection = sc_tool_selection(context);
    const vec3s to = sc_link_anchor(level, sc_level_find(level, hit.key));
    for (guint i = 0; i < MIN(sc_selection_count(selection), MAX_PREVIEWS); i++) {
        const ScRecord *source = sc_level_find(level, sc_selection_keys(selection)[i]);
        if (source != NULL && sc_is_classed(source))
            sc_mark_arrow(overlay, view, sc_link_anchor(level, source), to,
                          (ScPen){SC_ACTIVE_COLOR, 2, SC_DEPTH_ON_TOP});
    }
}

static const char *hint(ScToolContext *context)
{
    return _(
        "Click what the link leads to · Shift+click adds a target · Ctrl+click takes its group "
        "· Escape ends");
}

const ScToolType sc_link_tool = {"link", .press = press, .draw = draw, .hint = hint};
