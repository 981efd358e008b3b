#include "editor/files/drafts.h"
#include "support/support.h"

/* The path is not UTF-8. */
static char title[] = "Höhle";
static char path[] = "/levels/caf\xe9.sconce";
static char stamp[] = "abc";
static const ScDraftOrigin cave = {title, path, stamp};

static char *new_folder(void)
{
    g_autofree char *name = g_uuid_string_random();
    return scratch_path(name);
}

static ScDraft *written_draft(const char *folder)
{
    g_autoptr(ScLevel) level = sc_level_new();
    put_box(level, sc_vec3(1, 2, 3), sc_vec3(1, 1, 1));
    ScDraft *draft = sc_draft_new(folder);
    ck_assert(sc_draft_write(draft, level, &cave, NULL));
    return draft;
}

static guint count_left_behind(const char *folder)
{
    g_autoptr(GPtrArray) drafts = sc_drafts_find_orphaned(folder);
    return drafts->len;
}

START_TEST(a_draft_is_offered_only_once_nobody_holds_it)
{
    g_autofree char *folder = new_folder();
    ScDraft *held = written_draft(folder);
    ck_assert_uint_eq(count_left_behind(folder), 0);
    sc_draft_unref(held);

    g_autoptr(GPtrArray) drafts = sc_drafts_find_orphaned(folder);
    ck_assert_uint_eq(drafts->len, 1);
    ck_assert_uint_eq(count_left_behind(folder), 0);
    const ScDraftOrigin *origin = sc_draft_origin(drafts->pdata[0]);
    ck_assert_str_eq(origin->title, cave.title);
    ck_assert_str_eq(origin->path, cave.path);
    ck_assert_str_eq(origin->stamp, cave.stamp);
    g_autoptr(ScLevel) level = sc_draft_open(drafts->pdata[0], NULL);
    assert_vec3(sc_placed_cast(sc_level_at(level, SC_KIND_BRUSH, 0))->transform.position, 1, 2, 3);
}
END_TEST

START_TEST(a_write_under_way_does_not_bring_a_discarded_draft_back)
{
    g_autofree char *folder = new_folder();
    ScDraft *draft = written_draft(folder);
    ScDraft *writer = sc_draft_ref(draft);
    sc_draft_discard(draft);
    sc_draft_unref(draft);
    g_autoptr(ScLevel) level = sc_level_new();
    ck_assert(sc_draft_write(writer, level, &cave, NULL));
    sc_draft_unref(writer);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    ck_assert_ptr_null(g_dir_read_name(entries));
}
END_TEST

START_TEST(other_folders_are_left_alone)
{
    g_autofree char *note = scratch_file("drafts/mine/note.txt", "keep");
    g_autofree char *folder = scratch_path("drafts");
    ck_assert_uint_eq(count_left_behind(folder), 0);
    ck_assert(g_file_test(note, G_FILE_TEST_EXISTS));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_draft_is_offered_only_once_nobody_holds_it);
    tcase_add_test(tests, a_write_under_way_does_not_bring_a_discarded_draft_back);
    tcase_add_test(tests, other_folders_are_left_alone);
}
