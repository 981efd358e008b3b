/* Thousands of random edits and gestures. Undoing all of them must give the first bytes, redoing
 * all the last, and every state on the way must be one that the level had before. */
#include "editor/bake/bake.h"
#include "editor/edits/commands.h"
#include "editor/edits/level-settings.h"
#include "editor/edits/merge.h"
#include "editor/files/level-file.h"
#include "model/file/level-json.h"
#include "model/level/level-query.h"
#include "support/kit.h"
#include "support/rig.h"

#define SEEDS 4
#define ACTIONS 1000
/* Keeps the level small, and the test quick. */
#define MAX_RECORDS 40
#define MAX_VERTICES 2500
#define STATE_CHECK_EVERY 10

typedef struct {
    Rig *rig;
    GRand *random;
    ScLevel *clipboard;
} Monkey;

static int below(const Monkey *monkey, guint end)
{
    return g_rand_int_range(monkey->random, 0, (int)end);
}

static float between(const Monkey *monkey, double low, double high)
{
    return g_rand_double_range(monkey->random, low, high);
}

static bool one_in(const Monkey *monkey, guint count)
{
    return below(monkey, count) == 0;
}

static vec3s any_point(const Monkey *monkey)
{
    const float x = between(monkey, -6, 6);
    return sc_vec3(x, 0, between(monkey, -6, 6));
}

/* NULL if there is none of the kind. */
static const ScRecord *any_record(const Monkey *monkey, ScKind kind)
{
    const guint count = count_of(monkey->rig, kind);
    return count > 0 ? sc_level_at(level_of(monkey->rig), kind, below(monkey, count)) : NULL;
}

static void run_command(Monkey *monkey)
{
    static bool (*const commands[])(ScDocument *, GError **) = {
        sc_delete_selection, sc_hide_selection, sc_isolate_selection, sc_show_all,
        sc_show_all,         sc_lock_selection, sc_unlock_all,
    };
    ck_assert(commands[below(monkey, G_N_ELEMENTS(commands))](monkey->rig->document, NULL));
}

static void select_some(Monkey *monkey)
{
    static void (*const commands[])(ScDocument *) = {sc_select_alike, sc_select_inverse};
    const ScRecord *record = any_record(monkey, SC_KIND_TILE + below(monkey, 3));
    if (record != NULL)
        select_one(monkey->rig, record->kind, record->id);
    if (one_in(monkey, 4))
        commands[below(monkey, G_N_ELEMENTS(commands))](monkey->rig->document);
}

static void use_clipboard(Monkey *monkey)
{
    ScDocument *document = monkey->rig->document;
    const vec3s place = any_point(monkey);
    if (one_in(monkey, 3))
        ck_assert(sc_duplicate_selection(document, 1, NULL));
    else if (monkey->clipboard != NULL && one_in(monkey, 2))
        ck_assert(sc_paste(document, monkey->clipboard, &place, 1, NULL));
    else {
        sc_level_free(monkey->clipboard);
        monkey->clipboard = sc_copy_selection(document);
    }
}

/* As the inspector does. Some of the values are wrong, and then the edit fails. */
static void set_any_number(Monkey *monkey)
{
    static const ScKind kinds[] = {SC_KIND_TILE, SC_KIND_BRUSH,    SC_KIND_OBJECT,
                                   SC_KIND_ZONE, SC_KIND_MATERIAL, SC_KIND_BAKE};
    const ScRecord *record = any_record(monkey, kinds[below(monkey, G_N_ELEMENTS(kinds))]);
    if (record == NULL)
        return;
    const ScProperty *properties = sc_record_type(record->kind)->properties;
    guint count = 0;
    while (properties[count].key != NULL)
        count++;
    const ScProperty *property = &properties[below(monkey, count)];
    if (sc_property_is_shared(property) || property->type == SC_VALUE_COLOR)
        return;
    ScEdit *edit = sc_document_edit(monkey->rig->document, "Set");
    const int index = below(monkey, sc_property_length(property));
    sc_property_set_number(property, sc_edit_change(edit, record), index,
                           below(monkey, property->type == SC_VALUE_CHOICE ? 2 : 6));
    sc_document_apply(monkey->rig->document, edit, NULL);
}

static void paint_brush(const Monkey *monkey, ScEdit *edit)
{
    const ScBrush *brush = sc_brush_cast(any_record(monkey, SC_KIND_BRUSH));
    if (brush == NULL)
        return;
    const size_t size = brush->mesh->data.vertex_count * sizeof(ScRgba);
    sc_bytes_take(&SC_EDIT(ScTile, edit, brush)->paint_color,
                  g_bytes_new_take(g_strnfill(size, (char)below(monkey, 100)), size));
}

static void change_level(Monkey *monkey)
{
    ScEdit *edit = sc_document_edit(monkey->rig->document, "Level");
    const int choice = below(monkey, 6);
    if (choice == 0) {
        sc_edit_resize_grid(edit, 1 + below(monkey, 20), 12);
    } else if (choice == 1) {
        ck_assert(sc_edit_set_death_plane(edit, between(monkey, -9, -2), NULL));
    } else if (choice == 2) {
        sc_edit_remove_piece(edit, 1 + below(monkey, KIT_END));
    } else if (choice == 3) {
        g_autoptr(ScLevel) kit = kit_level(0.5F);
        g_array_unref(sc_edit_merge(edit, kit, 0));
    } else if (choice == 4) {
        paint_brush(monkey, edit);
    } else {
        g_autoptr(ScBakeResult) result = sc_bake(sc_edit_level(edit), NULL, NULL, NULL);
        if (result != NULL)
            sc_edit_set_light(edit, result);
    }
    ck_assert(sc_document_apply(monkey->rig->document, edit, NULL));
}

static void press_any_key(Monkey *monkey)
{
    key(monkey->rig, below(monkey, SC_KEY_FACE_ANTICLOCKWISE + 1));
}

static void undo_or_redo(Monkey *monkey)
{
    if (one_in(monkey, 2))
        sc_document_undo(monkey->rig->document);
    else
        sc_document_redo(monkey->rig->document);
}

static void take_any_tool(const Monkey *monkey)
{
    const ScRecord *mesh = any_record(monkey, SC_KIND_MESH);
    ScToolOptions options = sc_toolbox_options(monkey->rig->toolbox);
    options.piece = mesh != NULL ? mesh->id : SC_NO_ID;
    options.snap = !one_in(monkey, 5);
    options.on_surfaces = !one_in(monkey, 5);
    options.align_pieces = !one_in(monkey, 5);
    options.object_uses_piece = one_in(monkey, 2);
    options.markers = !one_in(monkey, 5);
    options.zone_mode = one_in(monkey, 3)   ? SC_ZONE_MOVES_TRIGGER
                        : one_in(monkey, 3) ? SC_ZONE_DRAWS_BOX
                                            : SC_ZONE_SETS_TARGET;
    options.object_class = below(monkey, 4);
    options.shape = below(monkey, SC_SHAPE_CYLINDER + 1);
    options.working_height = below(monkey, 2);
    options.brush_height = 1 + below(monkey, 2);
    sc_toolbox_set_options(monkey->rig->toolbox, &options);
    sc_toolbox_set_tool(monkey->rig->toolbox,
                        sc_tools[below(monkey, g_strv_length((GStrv)sc_tools))]->id);
}

static void make_gesture(Monkey *monkey)
{
    static void (*const interruptions[])(Monkey *) = {press_any_key, undo_or_redo, run_command,
                                                      set_any_number, use_clipboard};
    Rig *rig = monkey->rig;
    take_any_tool(monkey);
    const ScRecord *brush = any_record(monkey, SC_KIND_BRUSH);
    if (brush != NULL && one_in(monkey, 2)) {
        sc_selection_clear(sc_document_selection(rig->document));
        select_one(rig, SC_KIND_BRUSH, brush->id);
    }
    rig->pointer.shift = one_in(monkey, 4);
    rig->pointer.control = one_in(monkey, 8);
    /* Near the selection, where its handles and faces are. */
    const ScBounds selected =
        sc_selection_bounds(sc_document_selection(rig->document), level_of(rig));
    const bool aside = sc_bounds_is_empty(selected) || one_in(monkey, 3);
    const vec3s target = aside ? any_point(monkey) : sc_bounds_center(selected);
    rig->pointer.view = one_in(monkey, 5)
                            ? view_from_above(target.x, target.z)
                            : view_from(glms_vec3_add(target, sc_vec3(5, 12, 9)), target);
    hover(rig, target);
    if (one_in(monkey, 2))
        hover_by(rig, between(monkey, 0, 90), 20);
    sc_toolbox_press(rig->toolbox, &rig->pointer, one_in(monkey, 10) ? 2 : 1);
    for (int moves = below(monkey, 4); moves > 0; moves--) {
        const float right = between(monkey, -80, 80);
        hover_by(rig, right, between(monkey, -80, 80));
        if (one_in(monkey, 10))
            interruptions[below(monkey, G_N_ELEMENTS(interruptions))](monkey);
        sc_overlay_free(overlay_of(rig));
    }
    release(rig);
}

static void thin_out(const Monkey *monkey)
{
    const ScLevelCounts counts = sc_level_counts(level_of(monkey->rig));
    if (counts.tiles + counts.brushes + counts.objects <= MAX_RECORDS &&
        counts.vertices <= MAX_VERTICES)
        return;
    ScEdit *edit = sc_document_edit(monkey->rig->document, "Thin Out");
    for (ScWalk walk = sc_level_walk(level_of(monkey->rig), SC_PLACED_KINDS);
         sc_walk_next(&walk);) {
        if (!one_in(monkey, 3))
            sc_edit_remove(edit, sc_record_key(walk.record));
    }
    ck_assert(sc_document_apply(monkey->rig->document, edit, NULL));
}

/* The file must be what it was the last time that the history stood here. The first time, it must
 * open again, with layers that fit. */
static void check_state(const Rig *rig, GHashTable *sums)
{
    const ScRevision revision = sc_history_revision(sc_document_history(rig->document));
    g_autoptr(GBytes) text = sc_level_to_json(level_of(rig));
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, text);
    const char *known = g_hash_table_lookup(sums, &revision);
    if (known != NULL) {
        ck_assert_str_eq(sum, known);
        return;
    }
    g_hash_table_insert(sums, g_memdup2(&revision, sizeof revision), g_steal_pointer(&sum));
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) opened = sc_level_open_bytes(text, &error);
    assert_no_error(error);
    for (ScWalk walk = sc_level_walk(opened, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const guint vertices = sc_level_mesh_of(opened, walk.record)->data.vertex_count;
        ck_assert(sc_tile_check_layers(sc_tile_or_brush(walk.record), vertices, NULL));
    }
}

static void act(Monkey *monkey, GHashTable *sums)
{
    static void (*const actions[])(Monkey *) = {
        make_gesture, make_gesture, make_gesture,  make_gesture,   make_gesture,
        make_gesture, select_some,  select_some,   run_command,    press_any_key,
        change_level, undo_or_redo, use_clipboard, set_any_number, set_any_number,
    };
    for (int i = 0; i < ACTIONS; i++) {
        actions[below(monkey, G_N_ELEMENTS(actions))](monkey);
        thin_out(monkey);
        ck_assert_uint_eq(sc_document_transaction(monkey->rig->document), 0);
        if (i % STATE_CHECK_EVERY == 0)
            check_state(monkey->rig, sums);
    }
}

static void assert_tried_everything(const ScHistory *history)
{
    static const char *const names[] = {"Move",  "Turn",       "Scale",        "Nudge", "Place",
                                        "Erase", "Draw Brush", "Resize Brush", "Paste", "Delete"};
    g_autoptr(GString) steps = g_string_new(NULL);
    for (guint i = 0; i < sc_history_length(history); i++)
        g_string_append(steps, sc_history_name(history, i));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_contains(steps->str, names[i]);
    ck_assert_uint_gt(sc_history_length(history), ACTIONS / 4);
}

START_TEST(undo_and_redo_give_the_same_bytes)
{
    ScLevel *level = kit_level(0.5F);
    set_property(level, SC_KIND_BAKE, SC_NO_ID, "ao_rays", "2");
    set_property(level, SC_KIND_REGIONS, SC_NO_ID, "cells", "[\"0120\", \"3004\"]");
    g_autofree char *first = level_text(level);
    g_autoptr(Rig) rig = rig_new(level, "select");
    g_autoptr(GRand) random = g_rand_new_with_seed(_i + 1);
    g_autoptr(GHashTable) sums = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    Monkey monkey = {rig, random};
    act(&monkey, sums);
    sc_level_free(monkey.clipboard);

    const ScHistory *history = sc_document_history(rig->document);
    assert_tried_everything(history);
    const guint position = sc_history_position(history);
    g_autofree char *last = level_text(level_of(rig));
    while (sc_document_can_undo(rig->document)) {
        sc_document_undo(rig->document);
        const ScRevision revision = sc_history_revision(history);
        if (g_hash_table_contains(sums, &revision))
            check_state(rig, sums);
    }
    assert_level_text(rig, first);
    sc_document_go_to(rig->document, position);
    assert_level_text(rig, last);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, undo_and_redo_give_the_same_bytes, 0, SEEDS);
}
