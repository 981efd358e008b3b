/* Each folder of src/ may include only the layers and libraries below it, and no module
 * may include itself by way of others. */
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

static GStrv includes_of(const char *text)
{
    g_autoptr(GRegex) include =
        g_regex_new("^\\s*#\\s*include\\s*[<\"]([^>\"]+)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

/* The paths of the C files at or below `path`. */
static GPtrArray *sources_in(const char *path)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    if (g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h"))
        g_ptr_array_add(paths, g_strdup(path));
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    const char *name = NULL;
    while (folder != NULL && (name = g_dir_read_name(folder)) != NULL) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        g_ptr_array_extend_and_steal(paths, sources_in(child));
    }
    return paths;
}

/* The first include in `text` that the layer may not have, or NULL. */
static char *forbidden_include(const Layer *layer, const char *text)
{
    g_auto(GStrv) names = includes_of(text);
    for (size_t i = 0; names[i] != NULL; i++) {
        for (const char *const *start = layer->forbidden; *start != NULL; start++) {
            if (g_str_has_prefix(names[i], *start))
                return g_strdup(names[i]);
        }
    }
    return NULL;
}

START_TEST(no_file_reaches_outside_its_layer)
{
    g_autofree char *folder = source_path(layers[_i].folder);
    g_autoptr(GPtrArray) paths = sources_in(folder);
    ck_assert_uint_gt(paths->len, 0);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *text = file_text(paths->pdata[i]);
        g_autofree char *name = forbidden_include(&layers[_i], text);
        ck_assert_msg(name == NULL, "%s may not include %s", (char *)paths->pdata[i], name);
    }
}
END_TEST

START_TEST(a_forbidden_include_is_noticed)
{
    const char *text = "#include <glib.h>\n#if 1\n #  include <gtk/gtk.h>\n#endif\n";
    g_autofree char *name = forbidden_include(&layers[_i], text);
    ck_assert_pstr_eq(name, "gtk/gtk.h");
}
END_TEST

/* x.c, x.h and x-private.h are one module. */
static char *module_of(const char *path)
{
    const size_t length =
        strlen(path) - strlen(g_str_has_suffix(path, "-private.h") ? "-private.h" : ".h");
    return g_strndup(path, length);
}

/* Maps each module to those (a GPtrArray of names) that it includes. */
static GHashTable *graph_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

static void add_includes(GHashTable *graph, const char *path, const char *text)
{
    g_autofree char *module = module_of(path);
    if (!g_hash_table_contains(graph, module))
        g_hash_table_insert(graph, g_strdup(module), g_ptr_array_new_with_free_func(g_free));
    g_auto(GStrv) names = includes_of(text);
    for (size_t i = 0; names[i] != NULL; i++) {
        g_autofree char *other = module_of(names[i]);
        if (!g_str_equal(other, module))
            g_ptr_array_add(g_hash_table_lookup(graph, module), g_steal_pointer(&other));
    }
}

/* The way from `module` to `goal` as "module -> b -> goal", or NULL. */
static char *find_way(GHashTable *graph, const char *module, const char *goal, GHashTable *seen)
{
    const GPtrArray *included = g_hash_table_lookup(graph, module);
    for (guint i = 0; included != NULL && i < included->len; i++) {
        g_autofree char *rest = g_str_equal(included->pdata[i], goal) ? g_strdup(goal) : NULL;
        if (rest == NULL && g_hash_table_add(seen, included->pdata[i]))
            rest = find_way(graph, included->pdata[i], goal, seen);
        if (rest != NULL)
            return g_strconcat(module, " -> ", rest, NULL);
    }
    return NULL;
}

static char *find_cycle(GHashTable *graph)
{
    g_autoptr(GList) modules = g_list_sort(g_hash_table_get_keys(graph), (GCompareFunc)strcmp);
    char *cycle = NULL;
    for (const GList *each = modules; each != NULL && cycle == NULL; each = each->next) {
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        cycle = find_way(graph, each->data, each->data, seen);
    }
    return cycle;
}

START_TEST(no_modules_include_each_other)
{
    g_autofree char *folder = source_path("src");
    g_autoptr(GPtrArray) paths = sources_in(folder);
    g_autoptr(GHashTable) graph = graph_new();
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *text = file_text(paths->pdata[i]);
        add_includes(graph, (const char *)paths->pdata[i] + strlen(folder) + 1, text);
    }
    ck_assert(g_hash_table_contains(graph, "model/level/level"));
    g_autofree char *cycle = find_cycle(graph);
    ck_assert_msg(cycle == NULL, "these include each other: %s", cycle);
}
END_TEST

START_TEST(a_cycle_through_c_files_is_noticed)
{
    g_autoptr(GHashTable) graph = graph_new();
    add_includes(graph, "a.c", "#include \"a-private.h\"\n#include \"b.h\"\n");
    add_includes(graph, "a-private.h", "#include \"a.h\"\n");
    add_includes(graph, "b.h", "#include \"c.h\"\n");
    ck_assert_ptr_null(find_cycle(graph));
    add_includes(graph, "c.c", "#include \"a.h\"\n");
    g_autofree char *cycle = find_cycle(graph);
    ck_assert_pstr_eq(cycle, "a -> b -> c -> a");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_file_reaches_outside_its_layer, 0, G_N_ELEMENTS(layers));
    tcase_add_loop_test(tests, a_forbidden_include_is_noticed, 0, G_N_ELEMENTS(layers));
    tcase_add_test(tests, no_modules_include_each_other);
    tcase_add_test(tests, a_cycle_through_c_files_is_noticed);
}
