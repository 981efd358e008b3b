/* The materials of an OBJ must all find a slot in the hash table of raylib's loader. */
#include "editor/exchange/export/obj-names.h"
#include "editor/exchange/exported.h"
#include "support/support.h"

/* The loader's table starts with 10 slots, and doubles when it is full. */
static bool loads(const GPtrArray *names, uint64_t mask)
{
    for (guint capacity = 10; capacity == 10 || capacity / 2 < names->len; capacity *= 2) {
        g_autofree bool *taken = g_new0(bool, capacity);
        for (guint i = 0; i < MIN(names->len, capacity); i++) {
            uint64_t hash = 5381;
            for (const guchar *letter = names->pdata[i]; *letter != '\0'; letter++)
                hash = ((hash << 5U) + hash + *letter) & mask;
            guint step = 0;
            while (step < capacity && taken[(hash % capacity + step * step) % capacity])
                step++;
            if (step == capacity)
                return false;
            taken[(hash % capacity + step * step) % capacity] = true;
        }
    }
    return true;
}

static bool loads_everywhere(const GPtrArray *names)
{
    return loads(names, UINT64_MAX) && loads(names, UINT32_MAX);
}

START_TEST(names_change_only_where_they_must)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    int hung = 0;
    for (int count = 0; count < 170; count += 1 + count / 30) {
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        for (int i = 0; i < count; i++)
            g_ptr_array_add(names, g_strdup_printf("grün%x_%d", g_rand_int(random), i + 1));
        g_autoptr(GPtrArray) mended = g_ptr_array_copy(names, (GCopyFunc)(GCallback)g_strdup, NULL);
        sc_obj_mend_material_names(mended);
        ck_assert(loads_everywhere(mended));
        int changed = 0;
        for (int i = 0; i < count; i++)
            changed += strcmp(names->pdata[i], mended->pdata[i]) != 0;
        ck_assert_int_eq(changed > 0, !loads_everywhere(names));
        ck_assert_int_le(changed, count / 3);
        hung += changed > 0;
    }
    ck_assert_int_gt(hung, 20);
}
END_TEST

START_TEST(an_export_uses_the_mended_names_in_both_files)
{
    g_autoptr(ScLevel) level = level_from("");
    g_autoptr(GPtrArray) plain = g_ptr_array_new_with_free_func(g_free);
    for (int i = 1; i <= 80; i++) {
        put_tile(level, put_square_mesh(level, 1, put(level, SC_RECORD(sc_material_new()))),
                 sc_vec3(0, (float)i, 0));
        g_ptr_array_add(plain, g_strdup_printf("material_%d", i));
    }
    ck_assert(!loads_everywhere(plain));
    export_scratch(level, "out.obj", (ScExportOptions){0});
    g_autofree char *obj_path = scratch_path("out.obj");
    g_autofree char *mtl_path = scratch_path("out.mtl");
    g_autofree char *obj = file_text(obj_path);
    g_autofree char *mtl = file_text(mtl_path);
    g_auto(GStrv) lines = g_strsplit(mtl, "\n", -1);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (char **line = lines; *line != NULL; line++) {
        if (!g_str_has_prefix(*line, "newmtl "))
            continue;
        g_ptr_array_add(names, *line + strlen("newmtl "));
        g_autofree char *use = g_strdup_printf("\nuse%s\n", *line + strlen("new"));
        assert_contains(obj, use);
    }
    ck_assert_uint_eq(names->len, 80);
    ck_assert(loads_everywhere(names));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, names_change_only_where_they_must);
    tcase_add_test(tests, an_export_uses_the_mended_names_in_both_files);
}
