/* Widgets whose children are laid out in a file of data/ui. */
#pragma once

#include <adwaita.h>

/* For class_init. `name` is the file's, without ".ui". */
void sc_template_set(GtkWidgetClass *klass, const char *name);
/* For init. It also sets what the XML cannot: search entries end on Escape, sliders ignore the
 * wheel, and a button or drop-down with the style class "shrinks" can be narrower than its text. */
void sc_template_init(GtkWidget *widget);

/* Up to 12 members of the widget's struct, each of which gets the child that has its name as id. */
#define SC_TEMPLATE_CHILDREN(klass, Type, ...) SC_EACH(SC_BIND_CHILD, klass, Type, __VA_ARGS__)
/* Up to 12 functions that the template names as handlers. */
#define SC_TEMPLATE_CALLBACKS(klass, ...) SC_EACH(SC_BIND_CALLBACK, klass, , __VA_ARGS__)

// clang-format off
#define SC_BIND_CHILD(klass, Type, member)                                                         \
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(klass), Type, member)
#define SC_BIND_CALLBACK(klass, unused, function)                                                  \
    gtk_widget_class_bind_template_callback(klass, function)

/* DO(a, b, item) for each item. */
#define SC_EACH(DO, a, b, ...)                                                                     \
    G_PASTE(SC_EACH_, SC_13TH(__VA_ARGS__, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1))(DO, a, b, __VA_ARGS__)
#define SC_13TH(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, count, ...) count
#define SC_EACH_1(DO, a, b, item) DO(a, b, item)
#define SC_EACH_2(DO, a, b, item, ...) DO(a, b, item); SC_EACH_1(DO, a, b, __VA_ARGS__)
#define SC_EACH_3(DO, a, b, item, ...) DO(a, b, item); SC_EACH_2(DO, a, b, __VA_ARGS__)
#define SC_EACH_4(DO, a, b, item, ...) DO(a, b, item); SC_EACH_3(DO, a, b, __VA_ARGS__)
#define SC_EACH_5(DO, a, b, item, ...) DO(a, b, item); SC_EACH_4(DO, a, b, __VA_ARGS__)
#define SC_EACH_6(DO, a, b, item, ...) DO(a, b, item); SC_EACH_5(DO, a, b, __VA_ARGS__)
#define SC_EACH_7(DO, a, b, item, ...) DO(a, b, item); SC_EACH_6(DO, a, b, __VA_ARGS__)
#define SC_EACH_8(DO, a, b, item, ...) DO(a, b, item); SC_EACH_7(DO, a, b, __VA_ARGS__)
#define SC_EACH_9(DO, a, b, item, ...) DO(a, b, item); SC_EACH_8(DO, a, b, __VA_ARGS__)
#define SC_EACH_10(DO, a, b, item, ...) DO(a, b, item); SC_EACH_9(DO, a, b, __VA_ARGS__)
#define SC_EACH_11(DO, a, b, item, ...) DO(a, b, item); SC_EACH_10(DO, a, b, __VA_ARGS__)
#define SC_EACH_12(DO, a, b, item, ...) DO(a, b, item); SC_EACH_11(DO, a, b, __VA_ARGS__)
// clang-format on
