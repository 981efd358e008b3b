/* Names from a level or a file are shown as they are. Taken for markup, this one would not parse,
 * which is a fatal warning. */
#include "app/window/driver.h"

#define NAME "<b>a & b"

static void name_everything(ScLevel *level)
{
    for (ScKind kind = SC_FIRST_LISTED_KIND; kind < SC_LEVEL_KIND_COUNT; kind++) {
        for (guint i = 0; i < sc_level_count(level, kind); i++) {
            ScRecord *record = sc_record_copy(sc_level_at(level, kind, i));
            sc_text_set(&record->name, NAME);
            if (kind == SC_KIND_MESH)
                ((ScMesh *)record)->in_palette = true;
            put(level, record);
        }
    }
}

/* Its black light and its zone's far fog are problems, which name them. */
static ScLevel *named_level(void)
{
    ScLevel *level = level_from(
        "'settings': {'chapter': '" NAME "', 'base_level': '" NAME "'},"
        "'profile': {'music': ['" NAME "'], 'chapters': ['" NAME "'],"
        "  'flags': [{'name': '" NAME "'}], 'surfaces': [{'name': '" NAME "'}],"
        "  'classes': [{'name': '" NAME "'}]},"
        "'effects': {'trails': [{'name': '" NAME "', 'bound_to': ['" NAME "']}]},"
        "'materials': [{'id': 1}], 'lights': [{'type': 'point', 'color': '#000000'}],"
        "'objects': [{'class': '" NAME "', 'properties': {'" NAME "': '" NAME "'}}],"
        "'zones': [{'start': true, 'music': '" NAME "', 'fog_mode': 'pixel', 'fog_max': [8, 90]}]");
    put_tile(level, put_square_mesh(level, 1, 1), sc_vec3(2, 0, 2));
    put_box(level, sc_vec3(4, 0, 4), sc_vec3(1, 1, 1));
    name_everything(level);
    return level;
}

static bool shows_name(GtkWidget *parent)
{
    if (!gtk_widget_get_mapped(parent))
        return false;
    if (GTK_IS_LABEL(parent))
        return strstr(gtk_label_get_text(GTK_LABEL(parent)), NAME) != NULL;
    if (GTK_IS_EDITABLE(parent))
        return strstr(gtk_editable_get_text(GTK_EDITABLE(parent)), NAME) != NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(parent); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        if (shows_name(child))
            return true;
    }
    return false;
}

static void assert_panel_shows_name(const char *id)
{
    raise_panel(id);
    for (const gint64 began = g_get_monotonic_time(); !shows_name(widget(id));)
        wait_a_moment(began, id);
}

START_TEST(names_are_text)
{
    open_window_on(named_level(), NAME ".sconce");
    ck_assert(shows_name(widget("AdwWindowTitle")));
    const char *const panels[] = {"palette", "zones",    "lights",  "level",
                                  "effects", "problems", "outliner"};
    for (size_t i = 0; i < G_N_ELEMENTS(panels); i++)
        assert_panel_shows_name(panels[i]);

    click("outliner/" NAME);
    assert_panel_shows_name("inspector");
    press("Delete ctrl+s");
    ck_assert(shows_name(widget("AdwToastWidget")));
    press("ctrl+z ctrl+n");
    ck_assert(shows_name(widget("AdwMessageDialog")));
    answer("Save Changes?", "Discard");

    ck_assert(g_file_set_contents(
        NAME ".obj", "mtllib " NAME ".mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n", -1, NULL));
    ck_assert_int_eq(g_mkdir_with_parents(NAME, 0700), 0);
    press("ctrl+i");
    choose_file(NAME ".obj");
    widget("ScImportDialog/Import “" NAME ".obj”");
    click("Folder…");
    choose_file(NAME);
    widget("ScImportDialog/" NAME);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, names_are_text);
}
