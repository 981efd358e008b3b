#include "support/kit.h"
#include "support/rig.h"

#include "editor/edits/classes.h"
#include "editor/spatial/pick.h"

#define GUARD 3 /* after the three that every profile starts with */

/* With a new class that has the property "key", and an object of it at (2, 0, 2) that sets it. */
static Rig *with_a_guard(void)
{
    Rig *rig = rig_new(kit_level(1), "object");
    ScEdit *edit = sc_document_edit(rig->document, "");
    ck_assert_uint_eq(sc_edit_add_new_class(edit), GUARD);
    sc_edit_add_class_property(edit, GUARD);
    ScObject *object = sc_object_new();
    object->placed.transform.position = sc_vec3(2, 0, 2);
    sc_text_set(&object->class_name, "Class");
    sc_text_map_set(&object->properties, "key", "7");
    sc_edit_add(edit, SC_RECORD(object));
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    return rig;
}

static ScObjectClass *copy_of_class(const Rig *rig)
{
    return (ScObjectClass *)sc_record_copy(sc_level_profile(level_of(rig))->classes->pdata[GUARD]);
}

static bool store(const Rig *rig, const ScObjectClass *changed)
{
    g_autoptr(ScEdit) edit = sc_document_edit(rig->document, "");
    return sc_edit_change_class(edit, GUARD, changed, NULL) &&
           sc_document_apply(rig->document, g_steal_pointer(&edit), NULL);
}

START_TEST(objects_follow_a_new_name_key_and_model)
{
    g_autoptr(Rig) rig = with_a_guard();
    g_autoptr(ScObjectClass) taken = copy_of_class(rig);
    sc_text_set(&taken->record.name, "Door");
    ck_assert(!store(rig, taken));
    g_autoptr(ScObjectClass) guard = copy_of_class(rig);
    sc_text_set(&guard->record.name, "Guard");
    g_autofree char *path =
        g_strdup_printf("models/%s.glb", sc_level_mesh(level_of(rig), KIT_BARREL)->record.name);
    sc_text_set(&guard->model, path);
    ck_assert(store(rig, guard));
    ck_assert_str_eq(object_of(rig, 1)->class_name, "Guard");
    ck_assert_uint_eq(object_of(rig, 1)->mesh, KIT_BARREL);

    g_autoptr(ScClassProperty) health = sc_class_property_new();
    sc_text_set(&health->record.name, "health");
    ScEdit *edit = sc_document_edit(rig->document, "");
    ck_assert(sc_edit_change_class_property(edit, GUARD, 0, health, NULL));
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    ck_assert_str_eq(sc_text_map_get(object_of(rig, 1)->properties, "health"), "7");

    SET_OPTION(rig, object_class, GUARD);
    click(rig, sc_vec3(-4, 0, 2));
    ck_assert_uint_eq(object_of(rig, 2)->mesh, KIT_BARREL);
    edit = sc_document_edit(rig->document, "");
    sc_edit_set_class(edit, SC_RECORD(object_of(rig, 2)), "Door");
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    ck_assert_uint_eq(object_of(rig, 2)->mesh, SC_NO_ID);
}
END_TEST

START_TEST(an_object_is_picked_and_placed_by_its_class_box)
{
    g_autoptr(Rig) rig = with_a_guard();
    const ScRay down = {sc_vec3(3.5F, 10, 2), sc_vec3(0, -1, 0)};
    ck_assert(!sc_pick(level_of(rig), down, SC_PICK_SELECTABLE).found);
    g_autoptr(ScObjectClass) guard = copy_of_class(rig);
    guard->size = sc_vec3(4, 3, 1);
    guard->offset.y = -1;
    ck_assert(store(rig, guard));
    assert_vec3(sc_pick(level_of(rig), down, SC_PICK_SELECTABLE).point, 3.5F, 2, 2);
    SET_OPTION(rig, object_class, GUARD);
    click(rig, sc_vec3(-6, 0, 2));
    assert_vec3(object_of(rig, 2)->placed.transform.position, -6, 1, 2);
}
END_TEST

static const struct {
    ScClassValueType type;
    const char *text, *again; /* NULL if it is no such value */
} values[] = {
    {SC_CLASS_NUMBER, " .50 ", "0.5"},
    {SC_CLASS_NUMBER, "", "0"},
    {SC_CLASS_NUMBER, "1,5"},
    {SC_CLASS_NUMBER, "nan"},
    {SC_CLASS_INTEGER, "-3", "-3"},
    {SC_CLASS_INTEGER, "2.5"},
    {SC_CLASS_SWITCH, "True", "1"},
    {SC_CLASS_SWITCH, "perhaps"},
    {SC_CLASS_FLAGS, "2147483649", "2147483649"},
    {SC_CLASS_FLAGS, "-1"},
    {SC_CLASS_COLOR, "255 128 0", "#ff8000"},
    {SC_CLASS_COLOR_255, "1 0.2 0", "255 51 0"},
    {SC_CLASS_COLOR_255, "1 1 0", "1 1 0"},
    {SC_CLASS_COLOR_1, "#FF3300", "1 0.2 0"},
    {SC_CLASS_COLOR_1, "1 1"},
};

START_TEST(values_are_read_as_people_write_them)
{
    ScClassValue value;
    const bool valid = sc_class_value_parse(values[_i].type, values[_i].text, &value);
    g_autofree char *again = valid ? sc_class_value_format(values[_i].type, value) : NULL;
    ck_assert_pstr_eq(again, values[_i].again);
}
END_TEST

START_TEST(a_class_with_a_key_twice_is_refused)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_level_from(
        "'version': 2, 'profile': {'classes': [{'properties': [{'name': 'a'}, {'name': 'a'}]}]}",
        &error));
    assert_error_contains(error, "classes[0].properties[1].name");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, objects_follow_a_new_name_key_and_model);
    tcase_add_test(tests, an_object_is_picked_and_placed_by_its_class_box);
    tcase_add_loop_test(tests, values_are_read_as_people_write_them, 0, G_N_ELEMENTS(values));
    tcase_add_test(tests, a_class_with_a_key_twice_is_refused);
}
