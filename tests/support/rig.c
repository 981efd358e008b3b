#include "support/rig.h"

#include "model/level/level-query.h"

#define SLIDE_STEPS 12

static void on_notice(Rig *rig, const char *text)
{
    g_free(rig->notice);
    rig->notice = g_strdup(text);
}

/* A window asks for the hint whenever it is told of a change. */
static void on_changed(Rig *rig)
{
    rig->redraws++;
    g_free(sc_toolbox_hint(rig->toolbox));
}

static void on_options_changed(Rig *rig)
{
    rig->option_changes++;
}

Rig *rig_new(ScLevel *level, const char *tool)
{
    Rig *rig = g_new0(Rig, 1);
    rig->document = sc_document_new();
    sc_document_reset(rig->document, level, NULL, false);
    rig->toolbox = sc_toolbox_new(rig->document);
    sc_toolbox_set_tool(rig->toolbox, tool);
    SET_OPTION(rig, markers, false);
    rig->pointer.view = view_from(sc_vec3(6, 24, 20), sc_vec3(0, 0, 0));
    g_signal_connect_swapped(rig->toolbox, "notice", G_CALLBACK(on_notice), rig);
    g_signal_connect_swapped(rig->toolbox, "changed", G_CALLBACK(on_changed), rig);
    g_signal_connect_swapped(rig->toolbox, "options-changed", G_CALLBACK(on_options_changed), rig);
    return rig;
}

void rig_free(Rig *rig)
{
    g_object_unref(rig->toolbox);
    g_object_unref(rig->document);
    g_free(rig->notice);
    g_free(rig);
}

ScView view_from(vec3s eye, vec3s target)
{
    const vec3s forward = glms_vec3_normalize(glms_vec3_sub(target, eye));
    const vec3s right = glms_vec3_normalize(glms_vec3_cross(forward, sc_vec3(0, 1, 0)));
    return (ScView){eye,
                    right,
                    glms_vec3_cross(right, forward),
                    forward,
                    .half_height = 0.5F,
                    .near = 0.25F,
                    .far = 500,
                    .width = 1000,
                    .height = 800,
                    .scale = 1};
}

ScView view_from_above(float x, float z)
{
    ScView view = view_from(sc_vec3(x, 100, z), sc_vec3(x, 100, z - 1));
    view.up = sc_vec3(0, 0, -1);
    view.forward = sc_vec3(0, -1, 0);
    view.orthographic = true;
    view.half_height = 20;
    return view;
}

static vec2s pixel_of(const Rig *rig, vec3s point)
{
    vec2s pixel;
    ck_assert(sc_view_project(&rig->pointer.view, point, &pixel));
    return pixel;
}

void hover(Rig *rig, vec3s point)
{
    rig->pointer.pixel = pixel_of(rig, point);
    sc_toolbox_move(rig->toolbox, &rig->pointer);
}

void hover_by(Rig *rig, float right, float down)
{
    rig->pointer.pixel.x += right;
    rig->pointer.pixel.y += down;
    sc_toolbox_move(rig->toolbox, &rig->pointer);
}

void press(Rig *rig, vec3s point)
{
    hover(rig, point);
    sc_toolbox_press(rig->toolbox, &rig->pointer, 1);
}

void slide(Rig *rig, vec3s point)
{
    const vec2s way = glms_vec2_sub(pixel_of(rig, point), rig->pointer.pixel);
    for (int i = 1; i < SLIDE_STEPS; i++)
        hover_by(rig, way.x / SLIDE_STEPS, way.y / SLIDE_STEPS);
    hover(rig, point);
}

void release(Rig *rig)
{
    sc_toolbox_release(rig->toolbox, &rig->pointer);
    sc_document_wait(rig->document);
}

void click(Rig *rig, vec3s point)
{
    press(rig, point);
    release(rig);
}

void double_click(Rig *rig, vec3s point)
{
    click(rig, point);
    sc_toolbox_press(rig->toolbox, &rig->pointer, 2);
    release(rig);
}

void drag(Rig *rig, vec3s from, vec3s to)
{
    press(rig, from);
    slide(rig, to);
    release(rig);
}

void key(Rig *rig, ScToolKey which)
{
    sc_toolbox_key(rig->toolbox, which, &rig->pointer.view);
    sc_document_wait(rig->document);
}

const ScLevel *level_of(const Rig *rig)
{
    return sc_document_level(rig->document);
}

guint count_of(const Rig *rig, ScKind kind)
{
    return sc_level_count(level_of(rig), kind);
}

static const ScRecord *record_of(const Rig *rig, ScKind kind, ScId id)
{
    const ScRecord *record = sc_level_find(level_of(rig), (ScKey){kind, id});
    ck_assert_msg(record != NULL, "%s has no id %u", sc_record_type(kind)->key, id);
    return record;
}

const ScTile *tile_of(const Rig *rig, ScId id)
{
    return sc_tile_cast(record_of(rig, SC_KIND_TILE, id));
}

const ScBrush *brush_of(const Rig *rig, ScId id)
{
    return sc_brush_cast(record_of(rig, SC_KIND_BRUSH, id));
}

const ScObject *object_of(const Rig *rig, ScId id)
{
    return sc_object_cast(record_of(rig, SC_KIND_OBJECT, id));
}

ScBounds bounds_of(const Rig *rig, const ScTile *tile)
{
    return sc_level_bounds_of(level_of(rig), &tile->placed.record);
}

const ScTile *tile_at(const Rig *rig, float x, float y, float z)
{
    const ScTile *found = NULL;
    for (ScWalk walk = sc_level_walk(level_of(rig), SC_KIND_BIT(SC_KIND_TILE));
         sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_cast(walk.record);
        if (!glms_vec3_eqv(tile->placed.transform.position, sc_vec3(x, y, z)))
            continue;
        ck_assert_msg(found == NULL, "two tiles are at (%g, %g, %g)", x, y, z);
        found = tile;
    }
    return found;
}

void select_one(const Rig *rig, ScKind kind, ScId id)
{
    sc_selection_change(sc_document_selection(rig->document), SC_SELECT_ADD, &(ScKey){kind, id}, 1);
}

void assert_selected(const Rig *rig, const char *wanted)
{
    const ScSelection *selection = sc_document_selection(rig->document);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        const ScKey selected = sc_selection_keys(selection)[i];
        g_string_append_printf(found, "%s%c%u", i > 0 ? " " : "",
                               sc_record_type(selected.kind)->key[0], selected.id);
    }
    ck_assert_str_eq(found->str, wanted);
}

void assert_steps(const Rig *rig, const char *wanted)
{
    const ScHistory *history = sc_document_history(rig->document);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < sc_history_position(history); i++)
        g_string_append_printf(found, "%s%s", i > 0 ? "|" : "", sc_history_name(history, i));
    ck_assert_str_eq(found->str, wanted);
    ck_assert_uint_eq(sc_document_transaction(rig->document), 0);
}

void assert_hint(const Rig *rig, const char *part)
{
    g_autofree char *hint = sc_toolbox_hint(rig->toolbox);
    assert_contains(hint, part);
}

void assert_level_text(const Rig *rig, const char *wanted)
{
    g_autofree char *text = level_text(level_of(rig));
    ck_assert_msg(g_str_equal(text, wanted), "the level's file differs");
}

ScOverlay *overlay_of(const Rig *rig)
{
    ScOverlay *overlay = sc_overlay_new();
    sc_toolbox_draw(rig->toolbox, &rig->pointer.view, overlay);
    return overlay;
}

ScBounds lines_bounds(const Rig *rig, ScRgba color)
{
    g_autoptr(ScOverlay) overlay = overlay_of(rig);
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < overlay->lines->len; i++) {
        const ScOverlayLine *line = &g_array_index(overlay->lines, ScOverlayLine, i);
        const ScRgba own = line->pen.color;
        if (own.r == color.r && own.g == color.g && own.b == color.b)
            bounds = sc_bounds_add(sc_bounds_add(bounds, line->from), line->to);
    }
    return bounds;
}
