#include "support/support.h"

#include "editor/edits/starter-set.h"
#include "editor/files/level-file.h"
#include "model/level/hierarchy.h"
#include "starter-set.h"

#define REMAKE "; remake it with `meson compile -C build update-starter-set`"

static ScLevel *open_set(void)
{
    g_autofree char *path = source_path("data/examples/starter-set.sconce");
    g_autoptr(GError) error = NULL;
    ScLevel *level = sc_level_open(path, &error);
    assert_no_error(error);
    return level;
}

/* Another libm or processor may move a number by a hair, and so turn a few pixels. */
#define NUMBER_TOLERANCE 0.002
#define BYTE_TOLERANCE 2
#define STRAY_SHARE 0.005

typedef struct {
    size_t bytes, strays;
} Tally;

static bool tally_bytes(GBytes *a, GBytes *b, Tally *tally)
{
    if (sc_bytes_size(a) != sc_bytes_size(b))
        return false;
    const uint8_t *first = g_bytes_get_data(a, NULL);
    const uint8_t *second = g_bytes_get_data(b, NULL);
    for (size_t i = 0; i < sc_bytes_size(a); i++)
        tally->strays += abs(first[i] - second[i]) > BYTE_TOLERANCE;
    tally->bytes += sc_bytes_size(a);
    return true;
}

static bool floats_agree(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(a[i] - b[i]) <= NUMBER_TOLERANCE))
            return false;
    }
    return true;
}

static bool agree(const ScProperty *property, const ScRecord *a, const ScRecord *b, Tally *tally)
{
    if (property->flags & SC_PROPERTY_DERIVED)
        return true;
    if (property->type == SC_VALUE_FLOAT)
        return floats_agree(SC_FIELD(float, a, property), SC_FIELD(float, b, property),
                            sc_property_length(property));
    if (property->type != SC_VALUE_BYTES || sc_property_is_empty(property, a) ||
        g_str_equal(property->key, "indices"))
        return sc_property_equal(property, a, b);
    /* Compressors differ, so pixels are compared and not files. */
    if (a->kind == SC_KIND_TEXTURE)
        return tally_bytes(sc_texture_cast(a)->pixels, sc_texture_cast(b)->pixels, tally);
    GBytes *first = *SC_FIELD(GBytes *, a, property);
    GBytes *second = *SC_FIELD(GBytes *, b, property);
    if (a->kind != SC_KIND_MESH || g_str_equal(property->key, "colors"))
        return tally_bytes(first, second, tally);
    return sc_bytes_size(first) == sc_bytes_size(second) &&
           floats_agree(g_bytes_get_data(first, NULL), g_bytes_get_data(second, NULL),
                        sc_bytes_size(first) / sizeof(float));
}

START_TEST(is_what_the_generator_makes)
{
    g_autoptr(ScLevel) saved = open_set();
    g_autoptr(ScLevel) made = starter_set_new(NULL);
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++) {
        const ScRecordType *type = sc_record_type(kind);
        ck_assert_msg(sc_level_count(saved, kind) == sc_level_count(made, kind),
                      "the number of %s differs" REMAKE, type->key);
        Tally tally = {0};
        for (guint i = 0; i < sc_level_count(made, kind); i++) {
            const ScRecord *a = sc_level_at(saved, kind, i);
            const ScRecord *b = sc_level_at(made, kind, i);
            for (const ScProperty *property = type->properties; property->key != NULL; property++) {
                if (a->id != b->id || !agree(property, a, b, &tally))
                    ck_abort_msg("%s[%u].%s differs" REMAKE, type->key, i, property->key);
            }
        }
        ck_assert_msg(tally.strays <= STRAY_SHARE * tally.bytes,
                      "%zu colour bytes of %s differ" REMAKE, tally.strays, type->key);
    }
}
END_TEST

START_TEST(joins_a_level_once_and_places_nothing)
{
    g_autoptr(ScLevel) set = open_set();
    g_autoptr(ScLevel) level = sc_level_new_bare();
    put_square_mesh(level, 1, SC_NO_ID);
    for (int round = 0; round < 2; round++) {
        g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
        sc_edit_add_starter_set(edit, set);
        ck_assert(sc_edit_apply(edit, level, NULL));
        for (ScKind kind = SC_FIRST_LISTED_KIND; kind < SC_LEVEL_KIND_COUNT; kind++)
            ck_assert_uint_eq(sc_level_count(level, kind),
                              sc_level_count(set, kind) + (kind == SC_KIND_MESH));
        ck_assert_uint_eq(sc_level_count_placed(level, SC_KIND_TILE), 0);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, is_what_the_generator_makes);
    tcase_add_test(tests, joins_a_level_once_and_places_nothing);
}
