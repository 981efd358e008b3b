#include "editor/tools/context.h"

#include "editor/edits/links.h"
#include "editor/edits/motion.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

/* A brush makes its mesh anew on each change. This many vertices take as long as one tile. */
#define BRUSH_VERTICES_PER_TILE 4
#define PAINTED_BRUSH_FACTOR 4

const ScLevel *sc_tool_level(const ScToolContext *context)
{
    return sc_document_level(context->document);
}

ScSelection *sc_tool_selection(const ScToolContext *context)
{
    return sc_document_selection(context->document);
}

ScRay sc_pointer_ray(const ScPointer *pointer)
{
    return sc_view_ray(&pointer->view, pointer->pixel);
}

ScHit sc_tool_hit(ScToolContext *context, ScPickMode mode)
{
    if (!context->pointer_inside)
        return (ScHit){.distance = INFINITY};
    if (!context->hit_known || context->hit_mode != mode) {
        context->hit =
            sc_pick_in_view(sc_tool_level(context), &context->pointer.view, context->pointer.pixel,
                            mode, &context->pointer.fog, context->pointer.culled);
        context->hit_mode = mode;
        context->hit_known = true;
    }
    return context->hit;
}

const ScPlaced *sc_tool_placed(const ScToolContext *context, ScHit hit)
{
    return hit.found ? sc_placed_cast(sc_level_find(sc_tool_level(context), hit.key)) : NULL;
}

ScHit sc_tool_outermost(const ScToolContext *context, ScHit hit)
{
    if (hit.found)
        hit.key = sc_level_outermost(sc_tool_level(context), hit.key,
                                     sc_document_open_group(context->document));
    return hit;
}

ScSelectionExtent sc_tool_extent(ScToolContext *context)
{
    if (!context->extent_known) {
        const ScSelection *selection = sc_tool_selection(context);
        const ScRecord *open =
            sc_level_find(sc_tool_level(context),
                          (ScKey){SC_KIND_GROUP, sc_document_open_group(context->document)});
        context->extent = (ScSelectionExtent){
            sc_selection_bounds(selection, sc_tool_level(context)),
            sc_anchor_bounds(sc_tool_level(context), sc_selection_keys(selection),
                             sc_selection_count(selection)),
            open != NULL ? sc_level_bounds_of(sc_tool_level(context), open) : sc_bounds_empty(),
        };
        context->extent_known = true;
    }
    return context->extent;
}

bool sc_tool_snaps(const ScToolContext *context)
{
    return context->options.snap != context->pointer.control;
}

float sc_tool_step(const ScToolContext *context)
{
    return sc_tool_snaps(context) ? context->options.grid_step : 0;
}

int sc_tool_typed(const ScToolContext *context, float numbers[3])
{
    const char *text = context->typed->str;
    for (int count = 0;; count++) {
        char *end = NULL;
        const double number = g_ascii_strtod(text, &end);
        if (end == text || count == 3)
            return count;
        numbers[count] = (float)MIN(number, SC_MAX_COORDINATE);
        text = end;
    }
}

size_t sc_live_work_of(const ScRecord *record)
{
    const ScBrush *brush = sc_brush_cast(record);
    if (brush == NULL)
        return 1;
    const ScTile *tile = &brush->tile;
    const ScMesh *mesh = tile->divided != NULL ? tile->divided : brush->mesh;
    const size_t work = 1 + mesh->data.vertex_count / BRUSH_VERTICES_PER_TILE;
    return sc_tile_is_painted(tile) || tile->light_frozen || tile->light_frames != NULL
               ? PAINTED_BRUSH_FACTOR * work
               : work;
}

bool sc_tool_selection_is_large(const ScToolContext *context)
{
    const ScLevel *level = sc_tool_level(context);
    const ScSelection *selection = sc_tool_selection(context);
    g_autoptr(GArray) all =
        sc_level_with_members(level, sc_selection_keys(selection), sc_selection_count(selection));
    size_t work = 0;
    for (guint i = 0; i < all->len && work <= SC_LIVE_WORK; i++)
        work += sc_live_work_of(sc_level_find(level, g_array_index(all, ScKey, i)));
    return work > SC_LIVE_WORK;
}

ScEdit *sc_tool_edit(ScToolContext *context, const char *name)
{
    if (context->transaction == 0)
        context->transaction = sc_document_begin(context->document, name);
    return sc_document_edit(context->document, name);
}

bool sc_tool_apply(ScToolContext *context, ScEdit *edit)
{
    g_autoptr(GError) error = NULL;
    if (sc_document_apply(context->document, edit, &error))
        return true;
    sc_tool_notify(context, error->message);
    return false;
}

void sc_tool_apply_later(ScToolContext *context, ScEdit *edit)
{
    sc_tool_end_transaction(context);
    sc_document_apply_later(context->document, edit);
}

ScKey sc_tool_select_added(const ScToolContext *context, ScKey key)
{
    sc_select_as_shown_in(context->document, sc_document_open_group(context->document), &key, 1);
    const ScSelection *selection = sc_tool_selection(context);
    return sc_selection_count(selection) > 0 ? sc_selection_keys(selection)[0] : key;
}

void sc_tool_rewind(ScToolContext *context)
{
    sc_document_rewind(context->document, context->transaction);
}

void sc_tool_end_transaction(ScToolContext *context)
{
    const ScTransaction transaction = context->transaction;
    context->transaction = 0;
    sc_document_commit(context->document, transaction);
}

void sc_tool_notify(ScToolContext *context, const char *text)
{
    g_free(context->notice);
    context->notice = g_strdup(text);
}
