/* Each folder of src/ may include only the layers and libraries below it. */
#include "support/support.h"

#define LIBRARIES_OF_APP "gtk/", "gdk/", "gsk/", "adwaita", "libpanel", "pango/", "cairo"
#define LIBRARIES_OF_EDITOR "gio/", "gdk-pixbuf/", "embree", "assimp/"
#define LIBRARIES_OF_RENDER "epoxy/", "GL/", "GLES", "EGL/"

typedef struct {
    const char *folder;
    const char *forbidden[24]; /* how the names start */
} Layer;

static const Layer layers[] = {
    {"src/model",
     {"../", "app/", "editor/", "render/", "glib-object.h", LIBRARIES_OF_APP, LIBRARIES_OF_EDITOR,
      LIBRARIES_OF_RENDER}},
    {"src/editor", {"../", "app/", "render/", LIBRARIES_OF_APP, LIBRARIES_OF_RENDER}},
    {"src/render", {"../", "app/", "editor/", LIBRARIES_OF_APP, LIBRARIES_OF_EDITOR}},
    /* The subcommands must work with no display. */
    {"src/app/cli", {"../", LIBRARIES_OF_APP}},
};

/* The first include in `text` that the layer may not have, or NULL. */
static char *forbidden_include(const Layer *layer, const char *text)
{
    g_autoptr(GRegex) include =
        g_regex_new("^\\s*#\\s*include\\s*[<\"]([^>\"]+)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        for (const char *const *start = layer->forbidden; *start != NULL; start++) {
            if (g_str_has_prefix(name, *start))
                return g_steal_pointer(&name);
        }
    }
    return NULL;
}

/* Returns how many files it read. */
static int check_tree(const Layer *layer, const char *path)
{
    if (g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h")) {
        g_autofree char *text = file_text(path);
        g_autofree char *name = forbidden_include(layer, text);
        ck_assert_msg(name == NULL, "%s may not include %s", path, name);
        return 1;
    }
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    int files = 0;
    const char *name = NULL;
    while (folder != NULL && (name = g_dir_read_name(folder)) != NULL) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        files += check_tree(layer, child);
    }
    return files;
}

START_TEST(no_file_reaches_outside_its_layer)
{
    g_autofree char *folder = source_path(layers[_i].folder);
    ck_assert_int_gt(check_tree(&layers[_i], folder), 0);
}
END_TEST

START_TEST(a_forbidden_include_is_noticed)
{
    const char *text = "#include <glib.h>\n#if 1\n #  include <gtk/gtk.h>\n#endif\n";
    g_autofree char *name = forbidden_include(&layers[_i], text);
    ck_assert_pstr_eq(name, "gtk/gtk.h");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_file_reaches_outside_its_layer, 0, G_N_ELEMENTS(layers));
    tcase_add_loop_test(tests, a_forbidden_include_is_noticed, 0, G_N_ELEMENTS(layers));
}
