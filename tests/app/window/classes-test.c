/* Classes, typed properties, links and triggers in the real window. */
#include "app/window/driver.h"
#include "model/game/links.h"
#include "support/support.h"

static const char *value_of(ScKind kind, guint index, const char *key)
{
    return sc_text_map_get(sc_properties_of(sc_level_at(the_level(), kind, index)), key);
}

static void open_guardroom(void)
{
    open_window_on(
        level_from("'version': 2, 'brushes': [{'position': [0, -1, 0], 'size': [12, 1, 12]}], "
                   "'objects': [{'name': 'Bob', 'class': 'guard', 'position': [3, 0, -3]}, "
                   "{'name': 'Gate', 'class': 'Door', 'position': [-3, 0, -3]}]"),
        "guardroom.sconce");
    raise_panel("inspector");
}

START_TEST(an_fgd_gives_the_inspector_typed_controls)
{
    open_guardroom();
    g_autofree char *source = source_path("fuzz/corpus/fgd/castle.fgd");
    g_autofree char *text = file_text(source);
    ck_assert(g_file_set_contents("game.fgd", text, -1, NULL));
    click("outliner/Bob");
    click("edit-classes");
    click("load-classes");
    choose_file("game.fgd");
    widget("classes/trigger_once");
    press("Escape");
    wait_until(find_widget("ScClassesDialog") == NULL);

    enter("property-speed/ScEntry", "2,5");
    click("property-loud/GtkCheckButton");
    click("property-spawnflags/Deaf");
    click("property-patrol/choose-target");
    widget("targets/Gate");
    type_text("gat");
    press("Return");
    wait_until(value_of(SC_KIND_OBJECT, 0, "patrol") != NULL);
    click("property-weapon/GtkDropDown");
    press("End Return");
    static const char *const wanted[][2] = {{"speed", "2.5"},    {"loud", "0"},
                                            {"spawnflags", "7"}, {"weapon", "bow"},
                                            {"patrol", "gate"},  {"health", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        ck_assert_pstr_eq(value_of(SC_KIND_OBJECT, 0, wanted[i][0]), wanted[i][1]);
    click("use-default#3");
    ck_assert_ptr_null(value_of(SC_KIND_OBJECT, 0, "speed"));
}
END_TEST

START_TEST(a_trigger_is_drawn_linked_and_given_a_new_property)
{
    open_guardroom();
    press("7");
    click("trigger");
    drag(sc_vec3(-1.5F, 0, 1.5F), sc_vec3(1.5F, 0, 2.5F));
    click("pick-target");
    click_at(sc_vec3(-3, 0.5F, -3));
    ck_assert_str_eq(value_of(SC_KIND_BRUSH, 1, "target"), "gate");
    widget("property-target/Gate");

    click("edit-classes");
    click("new-property");
    type_text("sound\t");
    press("space");
    press("Down Down Down Down Return");
    click("property-fields/add-property");
    type_text("Bell");
    press("Return");
    const ScObjectClass *trigger = sc_profile_class(sc_level_profile(the_level()), "Trigger");
    const ScClassProperty *sound = sc_object_class_property(trigger, "sound");
    ck_assert_int_eq(sound->type, SC_CLASS_CHOICE);
    ck_assert_str_eq(sc_text_map_get(sound->choices, "0"), "Bell");

    enter("class-fields/name/ScEntry", "Door");
    enter("class-fields/name/ScEntry", "Plate");
    ck_assert_str_eq(sc_class_name_of(sc_level_at(the_level(), SC_KIND_BRUSH, 1)), "Plate");
    press("ctrl+z");
    ck_assert_str_eq(sc_class_name_of(sc_level_at(the_level(), SC_KIND_BRUSH, 1)), "Trigger");
    click("remove-class");
    ck_assert_uint_eq(sc_level_profile(the_level())->classes->len, 3);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, an_fgd_gives_the_inspector_typed_controls);
    tcase_add_test(tests, a_trigger_is_drawn_linked_and_given_a_new_property);
}
