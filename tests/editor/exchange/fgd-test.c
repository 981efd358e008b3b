#include "support/support.h"

#include "editor/exchange/fgd/fgd.h"
#include "model/file/record-writer.h"
#include "model/game/class-values.h"

#define SAMPLE "fuzz/corpus/fgd/castle.fgd"

static char *sample_text(void)
{
    g_autofree char *path = source_path(SAMPLE);
    return file_text(path);
}

static ScFgd *read_text(const char *text, GError **error)
{
    g_autofree char *path = scratch_file("game.fgd", text);
    return sc_fgd_read(path, 0.5F, error);
}

/* With single quotes for double ones. */
static char *written(const ScRecord *record)
{
    GString *text = g_string_new(NULL);
    sc_record_write(record, SC_LAYOUT_ONE_LINE, text);
    return g_strdelimit(g_string_free(text, FALSE), "\"", '\'');
}

/* Cells are 16 units. */
static const char *const classes[] = {
    "{'name': 'guard', 'role': 'prop', 'color': '#c82828', 'help': 'Walks\\nabout', 'size': [1, 4, "
    "2], "
    "'offset': [0, -1.5, 0], 'model': 'models/guard.mdl', 'properties': ["
    "{'name': 'targetname', 'label': 'Name'}, "
    "{'name': 'health', 'type': 'integer', 'label': 'Health', 'default': '80'}, "
    "{'name': 'spawnflags', 'type': 'flags', 'default': '3', "
    "'choices': {'1': 'Asleep', '2': 'Captain', '4': 'Deaf'}}, "
    "{'name': 'speed', 'type': 'number', 'label': 'Speed', 'default': '1.5'}, "
    "{'name': 'weapon', 'type': 'choice', 'label': 'Weapon', 'default': '1', "
    "'choices': {'0': 'None', '1': 'Spear', 'bow': 'Bow'}}, "
    "{'name': 'brave', 'type': 'switch', 'label': 'Brave', 'default': '0'}, "
    "{'name': 'loud', 'type': 'switch', 'label': 'Loud', 'default': '1'}, "
    "{'name': 'tabard', 'type': 'color255', 'label': 'Tabard', 'default': '255 128 0'}, "
    "{'name': 'glow', 'type': 'color1', 'label': 'Glow', 'help': 'Has no default'}, "
    "{'name': 'patrol', 'type': 'link', 'label': 'Patrol'}]}",
    "{'name': 'info_player_start', 'role': 'player_start', 'color': '#0080ff', 'size': [2, 3.5, "
    "2], "
    "'offset': [0, 0, 0]}",
    "{'name': 'trigger_once', 'role': 'trigger', 'color': '#c8a0f0', 'help': 'Fires once', "
    "'size': [0.75, 1, 0.75], 'offset': [0, 0, 0], 'properties': [{'name': 'targetname', 'label': "
    "'Name'}, "
    "{'name': 'target', 'type': 'link', 'label': 'Target'}, {'name': 'delay', 'type': 'number'}]}",
};

static const char *const line_ends[] = {"\n", "\r\n", "\r"};

START_TEST(every_construct_is_understood_with_any_line_end)
{
    g_autofree char *sample = sample_text();
    g_auto(GStrv) lines = g_strsplit(sample, "\n", -1);
    g_autofree char *joined = g_strjoinv(line_ends[_i], lines);
    g_autofree char *text = g_strconcat(_i == 1 ? "\xef\xbb\xbf" : "", joined, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScFgd) fgd = read_text(text, &error);
    assert_no_error(error);
    ck_assert_uint_eq(fgd->warnings->len, 0);
    ck_assert_uint_eq(fgd->classes->len, G_N_ELEMENTS(classes));
    for (guint i = 0; i < fgd->classes->len; i++) {
        g_autofree char *found = written(fgd->classes->pdata[i]);
        ck_assert_str_eq(found, classes[i]);
    }
}
END_TEST

static const char *const faults[][2] = {
    {"", "game.fgd: it has no point class"},
    {"{\n\"classname\" \"worldspawn\"\n}", "game.fgd: line 1: expected a class"},
    {"@PointClass = a\r\n[\r\n\thealth : 3\r\n]",
     "line 3: expected a type in brackets, but found “:”"},
    {"@PointClass = a [\nsays(string) : \"Halt\n]\n", "line 2: a quotation mark is not closed"},
    {"\n@PointClass base(b = a []\n@PointClass = c []", "line 2: a bracket is not closed"},
    {"@PointClass size(1 2) = a []", "line 1: size() needs three numbers"},
    {"@PointClass = a [\nb(choices) = [\n0 : \"No\"", "line 3: the file ends too early"},
    {"@BaseClass base(b) = a []\n@BaseClass base(a) = b []\n@PointClass base(a) = c []",
     "line 1: “a” is among its own base classes"},
    {"@include \"parts/bad.fgd\"", "parts/bad.fgd: line 2: expected “=”"},
};

START_TEST(a_fault_names_its_file_and_line)
{
    g_free(scratch_file("parts/bad.fgd", "\n@PointClass []"));
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(read_text(faults[_i][0], &error));
    assert_error_contains(error, faults[_i][1]);
}
END_TEST

START_TEST(includes_come_only_from_the_files_own_folder)
{
    g_free(scratch_file("outside.fgd", "@PointClass = outside []"));
    g_free(scratch_file("game/Parts/base.fgd",
                        "@include \"more.fgd\" @BaseClass = Base [ a(string) ]"));
    g_free(scratch_file("game/Parts/more.fgd", "@include \"../main.fgd\" @PointClass = more []"));
    g_autofree char *path =
        scratch_file("game/main.fgd", "@include \"parts\\Base.fgd\"\n@include \"../outside.fgd\"\n"
                                      "@PointClass base(Base, Lost) = main []");
    g_autoptr(ScFgd) fgd = sc_fgd_read(path, 1, NULL);
    ck_assert_uint_eq(fgd->classes->len, 2);
    ck_assert_ptr_nonnull(sc_object_class_property(fgd->classes->pdata[1], "a"));
    ck_assert_uint_eq(fgd->warnings->len, 2);
    assert_contains((char *)fgd->warnings->pdata[0],
                    "main.fgd: line 2: “../outside.fgd” is not in");
    assert_contains((char *)fgd->warnings->pdata[1], "line 3: there is no base class “Lost”");
}
END_TEST

/* Between a head and a tail, a line that is repeated with its number. */
static const struct {
    const char *head, *before, *after, *tail;
    int count;
    const char *message;
} excesses[] = {
    {"", "@PointClass = a", " []\n", "", 4097, "over 4096 classes"},
    {"@PointClass = a [", "k", "(string)\n", "]", 1025, "over 1024 properties"},
    {"@PointClass = a [ k(choices) = [", "", " : \"x\"\n", "] ]", 4097, "over 4096 choices"},
    {"", "@include \"", "\"\n", "", 257, "over 256 includes"},
};

START_TEST(what_is_past_a_limit_is_refused)
{
    g_autoptr(GString) text = g_string_new(excesses[_i].head);
    for (int i = 0; i < excesses[_i].count; i++)
        g_string_append_printf(text, "%s%d%s", excesses[_i].before, i, excesses[_i].after);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(read_text(g_string_append(text, excesses[_i].tail)->str, &error));
    assert_error_contains(error, excesses[_i].message);
}
END_TEST

START_TEST(a_small_file_cannot_inherit_its_way_to_a_huge_level)
{
    g_autofree char *help = g_strnfill(100000, 'x');
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "@BaseClass = b [ k(string) : : : \"%s\" ]\n", help);
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(text, "@PointClass base(b) = a%d []\n", i);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(read_text(text->str, &error));
    assert_error_contains(error, "over 64 MB");
}
END_TEST

START_TEST(loading_brings_models_and_replaces_namesakes)
{
    g_free(scratch_file("models/crate.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    g_autoptr(ScFgd) fgd = read_text(
        "@PointClass model({\"path\": \"game/models/crate.obj\", \"scale\": 32}) = Prop []", NULL);
    ck_assert(sc_fgd_read_models(fgd, 1, NULL, NULL));
    g_autoptr(ScLevel) level = level_from("'objects': [{'class': 'Prop'}, {'class': 'Door'}]");
    for (int i = 0; i < 2; i++) {
        g_autoptr(ScEdit) edit = sc_edit_new(level, "");
        sc_edit_add_fgd(edit, fgd);
        ck_assert(sc_edit_apply(edit, level, NULL));
    }
    ck_assert_uint_eq(sc_level_profile(level)->classes->len, 3);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MESH), 1);
    ck_assert_uint_eq(sc_object_cast(sc_level_at(level, SC_KIND_OBJECT, 0))->mesh, 1);
    ck_assert_uint_eq(sc_object_cast(sc_level_at(level, SC_KIND_OBJECT, 1))->mesh, SC_NO_ID);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_construct_is_understood_with_any_line_end, 0,
                        G_N_ELEMENTS(line_ends));
    tcase_add_loop_test(tests, a_fault_names_its_file_and_line, 0, G_N_ELEMENTS(faults));
    tcase_add_test(tests, includes_come_only_from_the_files_own_folder);
    tcase_add_loop_test(tests, what_is_past_a_limit_is_refused, 0, G_N_ELEMENTS(excesses));
    tcase_add_test(tests, a_small_file_cannot_inherit_its_way_to_a_huge_level);
    tcase_add_test(tests, loading_brings_models_and_replaces_namesakes);
}
