#include "editor/tools/link-marks.h"

#include "editor/tools/marks.h"
#include "model/game/links.h"
#include "model/game/zones.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

/* In pixels of the user interface. */
#define HEAD_LENGTH 16.0F
#define HEAD_RADIUS 6.5F
#define SELECTED_WIDTH 2.5F
/* The head lies short of the target, which would hide it. */
#define HEAD_PLACE 0.7F
#define UNSELECTED_ALPHA 170
/* More would hide the level. Only many links that share their targets make as many. */
#define MAX_ARROWS 20000

typedef struct {
    ScKey source, target;
    vec3s from, to;
} Arrow;

void sc_mark_arrow(ScOverlay *overlay, const ScView *view, vec3s from, vec3s to, ScPen pen)
{
    const float length = glms_vec3_distance(from, to);
    if (length == 0)
        return;
    sc_overlay_line(overlay, from, to, pen);
    const vec3s tip = glms_vec3_lerp(from, to, HEAD_PLACE);
    const vec3s along = glms_vec3_divs(glms_vec3_sub(to, from), length);
    const vec3s sight =
        view->orthographic ? view->forward : glms_vec3_normalize(glms_vec3_sub(tip, view->eye));
    const vec3s across = glms_vec3_cross(along, sight);
    const float pixel = view->scale * sc_view_cells_per_pixel(view, tip);
    if (glms_vec3_norm(across) == 0 || pixel <= 0)
        return;
    /* Flat, and as long on the screen at any angle, so that it never looks like a dot. */
    const float head = fminf(HEAD_LENGTH * pixel / glms_vec3_norm(across), HEAD_PLACE * length);
    const vec3s base = sc_vec3_step(tip, along, -head);
    const float side = head * HEAD_RADIUS / HEAD_LENGTH;
    sc_overlay_triangle(overlay, tip, sc_vec3_step(base, across, side),
                        sc_vec3_step(base, across, -side), pen);
}

vec3s sc_link_anchor(const ScLevel *level, const ScRecord *node)
{
    if (node->kind == SC_KIND_LIGHT)
        return sc_light_cast(node)->position;
    if (node->kind == SC_KIND_ZONE)
        return sc_zone_arrival(level, sc_zone_cast(node)).position;
    ScBounds box;
    if (node->kind == SC_KIND_OBJECT && sc_object_volume(sc_object_cast(node), &box))
        return sc_matrix_point(&sc_placed_cast(node)->matrix, sc_bounds_center(box));
    return sc_bounds_center(sc_level_bounds_of(level, node));
}

/* `anchors` keeps them, since a group's takes a walk through the level. */
static vec3s anchor_of(const ScLevel *level, GHashTable *anchors, const ScRecord *node)
{
    if (!g_hash_table_contains(anchors, node)) {
        const vec3s anchor = sc_link_anchor(level, node);
        g_hash_table_insert(anchors, SC_RECORD(node), g_memdup2(&anchor, sizeof anchor));
    }
    return *(const vec3s *)g_hash_table_lookup(anchors, node);
}

static bool has_links(const ScLevel *level)
{
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(ScLink));
    for (ScWalk walk = sc_level_walk(level, SC_CLASSED_KINDS);
         links->len == 0 && sc_walk_next(&walk);)
        sc_node_links(sc_level_profile(level), walk.record, links);
    return links->len > 0;
}

static GArray *find_arrows(const ScLevel *level)
{
    GArray *arrows = g_array_new(FALSE, FALSE, sizeof(Arrow));
    if (!has_links(level))
        return arrows;
    g_autoptr(ScLinkIndex) index = sc_link_index_new(level);
    g_autoptr(GArray) links = sc_link_index_all(index);
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < links->len && arrows->len < MAX_ARROWS; i++) {
        const ScLink *link = &g_array_index(links, ScLink, i);
        for (guint each = 0; each < sc_record_list_length(link->targets); each++) {
            const ScRecord *target = link->targets->pdata[each];
            if (sc_switch_is_on(link->source, SC_SWITCH_HIDDEN) ||
                sc_switch_is_on(target, SC_SWITCH_HIDDEN))
                continue;
            const Arrow arrow = {sc_record_key(link->source), sc_record_key(target),
                                 anchor_of(level, anchors, link->source),
                                 anchor_of(level, anchors, target)};
            g_array_append_val(arrows, arrow);
        }
    }
    return arrows;
}

static bool is_selected(const ScToolContext *context, ScKey key)
{
    const ScLevel *level = sc_tool_level(context);
    for (const ScRecord *node = sc_level_find(level, key); node != NULL;
         node = SC_RECORD(sc_level_parent_of(level, node))) {
        if (sc_selection_contains(sc_tool_selection(context), sc_record_key(node)))
            return true;
    }
    return false;
}

void sc_mark_links(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    if (context->link_arrows == NULL)
        context->link_arrows = find_arrows(sc_tool_level(context));
    const ScPen faint = {sc_faded(SC_LINK_COLOR, UNSELECTED_ALPHA), 1,
                         view->orthographic ? SC_DEPTH_ON_TOP : SC_DEPTH_IN_SCENE};
    for (guint i = 0; i < context->link_arrows->len; i++) {
        const Arrow *arrow = &g_array_index(context->link_arrows, Arrow, i);
        if (is_selected(context, arrow->source) || is_selected(context, arrow->target))
            sc_mark_arrow(overlay, view, arrow->from, arrow->to,
                          (ScPen){SC_LINK_COLOR, SELECTED_WIDTH, SC_DEPTH_ON_TOP});
        else if (context->options.markers &&
                 MAX(arrow->from.y, arrow->to.y) <= sc_view_ceiling(view) &&
                 sc_box_is_in_view(view,
                                   sc_bounds_add((ScBounds){arrow->from, arrow->from}, arrow->to)))
            sc_mark_arrow(overlay, view, arrow->from, arrow->to, faint);
    }
}
