/* The syntax of one class: helpers = name : "help" [ properties ] */
#include "editor/exchange/fgd/definitions.h"
#include "model/game/links.h"

#include <glib/gi18n.h>

#define BOX_NUMBERS 6

void sc_fgd_definition_free(ScFgdDefinition *definition)
{
    g_free(definition->name);
    g_free(definition->help);
    g_free(definition->place);
    g_free(definition->model);
    g_ptr_array_unref(definition->base_names);
    g_ptr_array_unref(definition->properties);
    g_free(definition);
}

static bool is_word(const char *text, const char *word)
{
    return g_ascii_strcasecmp(text, word) == 0;
}

static bool is_one_of(const char *text, const char *const *words)
{
    while (*words != NULL && !is_word(text, *words))
        words++;
    return *words != NULL;
}

static bool fail_at(guint line, GError **error, const char *cause)
{
    return sc_scanner_fail(&(ScScanner){.line = line}, error, "%s", cause);
}

/* Passes a bracket and all that it holds, if it comes next. Appends the words and texts to `items`,
 * which may be NULL. */
static bool read_bracket(ScTokens *tokens, const char *pair, GPtrArray *items, GError **error)
{
    const guint line = tokens->line;
    for (int depth = sc_tokens_accept(tokens, pair[0]); depth > 0; sc_tokens_next(tokens)) {
        if (tokens->kind == SC_TOKEN_FAULT)
            return sc_tokens_fail(tokens, "", error);
        if (tokens->kind == SC_TOKEN_END || sc_tokens_at(tokens, '@'))
            return fail_at(line, error, _("a bracket is not closed"));
        depth += sc_tokens_at(tokens, pair[0]) - sc_tokens_at(tokens, pair[1]);
        if (items != NULL && tokens->kind != SC_TOKEN_MARK)
            g_ptr_array_add(items, g_strdup(tokens->text->str));
    }
    return true;
}

/* Helpers. */

static bool read_numbers(const GPtrArray *items, double *numbers)
{
    bool valid = items->len <= BOX_NUMBERS;
    for (guint i = 0; valid && i < items->len; i++)
        valid = sc_scanner_parse_number(items->pdata[i], &numbers[i]);
    return valid;
}

/* Two corners, or the sides of a box round the origin. */
static bool take_size(ScFgdDefinition *definition, const GPtrArray *items)
{
    double numbers[BOX_NUMBERS] = {0};
    if (!read_numbers(items, numbers) || items->len % 3 != 0)
        return false;
    const vec3s first = sc_vec3(numbers[0], numbers[1], numbers[2]);
    const vec3s corners[] = {items->len == 3 ? glms_vec3_scale(first, -0.5F) : first,
                             items->len == 3 ? glms_vec3_scale(first, 0.5F)
                                             : sc_vec3(numbers[3], numbers[4], numbers[5])};
    definition->size = sc_bounds_add((ScBounds){corners[0], corners[0]}, corners[1]);
    definition->has_size = items->len > 0;
    return true;
}

/* TrenchBroom also takes channels from 0 to 1. */
static bool take_color(ScFgdDefinition *definition, const GPtrArray *items)
{
    double numbers[BOX_NUMBERS] = {0};
    if (!read_numbers(items, numbers) || (items->len > 0 && items->len < 3))
        return false;
    const vec3s channels = sc_vec3(numbers[0], numbers[1], numbers[2]);
    definition->color = sc_color_from_unit(
        glms_vec3_max(channels) <= 1 ? channels : glms_vec3_divs(channels, UINT8_MAX));
    definition->has_color = items->len > 0;
    return true;
}

static bool is_file_name(const char *text)
{
    const char *dot = strrchr(text, '.');
    return dot != NULL && dot != text && g_ascii_isalpha(dot[1]);
}

/* The one that is shown when no condition holds: the last of an expression's cases, or else the
 * first of a list. */
static void take_model(ScFgdDefinition *definition, const GPtrArray *items)
{
    bool has_cases = false;
    const char *path = NULL;
    for (guint i = 0; i < items->len; i++) {
        const char *item = items->pdata[i];
        has_cases = has_cases || strstr(item, "->") != NULL;
        if (is_file_name(item) && (path == NULL || has_cases))
            path = item;
    }
    if (path == NULL)
        return;
    g_free(definition->model);
    definition->model = g_strdelimit(g_strdup(path + (path[0] == ':')), "\\", '/');
}

static bool read_helper(ScTokens *tokens, ScFgdDefinition *definition, GError **error)
{
    static const char *const models[] = {"model", "studio", "studioprop", "editormodel", NULL};
    const guint line = tokens->line;
    g_autofree char *name = sc_tokens_take(tokens);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    if (!read_bracket(tokens, "()", items, error) || !read_bracket(tokens, "{}", NULL, error))
        return false;
    if (is_word(name, "size") && !take_size(definition, items))
        return fail_at(line, error, _("size() needs three numbers, or six for two corners"));
    if (is_word(name, "color") && !take_color(definition, items))
        return fail_at(line, error, _("color() needs three numbers"));
    if (is_one_of(name, models))
        take_model(definition, items);
    if (is_word(name, "base"))
        g_ptr_array_extend_and_steal(definition->base_names, g_steal_pointer(&items));
    return definition->base_names->len <= SC_MAX_FGD_BASES ||
           sc_scanner_fail(&(ScScanner){.line = line}, error,
                           _("a class cannot have over %d base classes"), SC_MAX_FGD_BASES);
}

/* Properties. */

/* The values after colons, any of which may be left out. A bare word on the next line starts
 * something else. */
static GPtrArray *read_columns(ScTokens *tokens)
{
    GPtrArray *columns = g_ptr_array_new_with_free_func(g_free);
    while (sc_tokens_accept(tokens, ':')) {
        const bool given = tokens->kind == SC_TOKEN_TEXT ||
                           (tokens->kind == SC_TOKEN_WORD && !tokens->starts_line);
        g_ptr_array_add(columns, given ? sc_tokens_take(tokens) : g_strdup(""));
    }
    return columns;
}

static const char *column(const GPtrArray *columns, guint index)
{
    return index < columns->len ? columns->pdata[index] : "";
}

/* Hammer shows these as line breaks. */
static char *unescaped(const char *help)
{
    GString *text = g_string_new(NULL);
    for (; *help != '\0'; help++) {
        const bool breaks = help[0] == '\\' && help[1] == 'n';
        g_string_append_c(text, breaks ? '\n' : *help);
        help += breaks;
    }
    return g_strstrip(g_string_free(text, FALSE));
}

/* Returns the sum of the flags that are on by default in `sum`. */
static bool read_choices(ScTokens *tokens, ScClassProperty *property, guint32 *sum, GError **error)
{
    g_auto(GVariantBuilder) choices = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!sc_tokens_expect(tokens, '[', error))
        return false;
    while (!sc_tokens_accept(tokens, ']')) {
        if (tokens->kind != SC_TOKEN_WORD && tokens->kind != SC_TOKEN_TEXT)
            return sc_tokens_fail(tokens, _("a choice or “]”"), error);
        if (g_hash_table_size(seen) == SC_MAX_FGD_CHOICES)
            return sc_scanner_fail(&tokens->scanner, error,
                                   _("a property cannot have over %d choices"), SC_MAX_FGD_CHOICES);
        g_autofree char *value = sc_tokens_take(tokens);
        if (!sc_tokens_at(tokens, ':'))
            return sc_tokens_expect(tokens, ':', error);
        g_autoptr(GPtrArray) columns = read_columns(tokens);
        if (!read_bracket(tokens, "[]", NULL, error))
            return false;
        sc_tokens_accept(tokens, ',');
        ScClassValue bit;
        ScClassValue on;
        if (sc_class_value_parse(SC_CLASS_FLAGS, value, &bit) &&
            sc_class_value_parse(SC_CLASS_SWITCH, column(columns, 1), &on) && on.number != 0)
            *sum |= (guint32)bit.number;
        if (g_hash_table_add(seen, g_strdup(value)))
            g_variant_builder_add(&choices, "{ss}", value, column(columns, 0));
    }
    if (g_hash_table_size(seen) > 0)
        property->choices = g_variant_ref_sink(g_variant_builder_end(&choices));
    return true;
}

static ScClassValueType type_named(const char *name)
{
    static const struct {
        const char *name;
        ScClassValueType type;
    } types[] = {
        {"integer", SC_CLASS_INTEGER}, {"int", SC_CLASS_INTEGER},
        {"float", SC_CLASS_NUMBER},    {"boolean", SC_CLASS_SWITCH},
        {"bool", SC_CLASS_SWITCH},     {"choices", SC_CLASS_CHOICE},
        {"flags", SC_CLASS_FLAGS},     {"color255", SC_CLASS_COLOR_255},
        {"color1", SC_CLASS_COLOR_1},  {"target_destination", SC_CLASS_LINK},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (is_word(name, types[i].name))
            return types[i].type;
    }
    return SC_CLASS_TEXT;
}

/* Older editors have no other way to write a switch. */
static bool is_no_or_yes(GVariant *choices)
{
    return sc_text_map_size(choices) == 2 &&
           is_word(sc_text(sc_text_map_get(choices, "0")), "no") &&
           is_word(sc_text(sc_text_map_get(choices, "1")), "yes");
}

/* Editors do not check values, so files are loose about types. */
static ScClassValueType real_type(const ScClassProperty *property)
{
    static const char *const seconds[] = {"delay", "wait", NULL};
    const char *key = property->record.name;
    ScClassValueType type = property->type;
    ScClassValue value;
    if (g_str_equal(key, SC_TARGET_NAME_KEY))
        return SC_CLASS_TEXT;
    if (type == SC_CLASS_TEXT && sc_is_map_link_key(key))
        return SC_CLASS_LINK;
    if (type == SC_CLASS_CHOICE && is_no_or_yes(property->choices))
        type = SC_CLASS_SWITCH;
    if (type == SC_CLASS_INTEGER &&
        (is_one_of(key, seconds) || !sc_class_value_parse(type, property->fallback, &value)))
        type = SC_CLASS_NUMBER;
    return sc_class_value_parse(type, property->fallback, &value) ? type : SC_CLASS_TEXT;
}

/* After the key: (type) readonly : "label" : default : "help" = [ choices ] */
static bool read_property(ScTokens *tokens, ScClassProperty *property, GError **error)
{
    static const char *const modifiers[] = {"readonly", "report", NULL};
    g_autoptr(GPtrArray) type = g_ptr_array_new_with_free_func(g_free);
    if (!read_bracket(tokens, "[]", NULL, error))
        return false;
    if (!sc_tokens_at(tokens, '('))
        return sc_tokens_fail(tokens, _("a type in brackets"), error);
    if (!read_bracket(tokens, "()", type, error))
        return false;
    while (tokens->kind == SC_TOKEN_WORD && !tokens->starts_line &&
           is_one_of(tokens->text->str, modifiers))
        sc_tokens_next(tokens);
    if (!read_bracket(tokens, "[]", NULL, error) || !read_bracket(tokens, "{}", NULL, error))
        return false;
    g_autoptr(GPtrArray) columns = read_columns(tokens);
    g_autofree char *help = unescaped(column(columns, 2));
    property->type = type_named(column(type, 0));
    sc_text_set(&property->label, column(columns, 0));
    sc_text_set(&property->fallback, column(columns, 1));
    sc_text_set(&property->help, help);
    guint32 sum = 0;
    if (sc_tokens_accept(tokens, '=') && !read_choices(tokens, property, &sum, error))
        return false;
    if (property->type == SC_CLASS_FLAGS) {
        g_autofree char *text = g_strdup_printf("%u", sum);
        sc_text_set(&property->fallback, text);
    }
    property->type = real_type(property);
    if (property->type != SC_CLASS_CHOICE && property->type != SC_CLASS_FLAGS)
        g_clear_pointer(&property->choices, g_variant_unref);
    return true;
}

static bool read_properties(ScTokens *tokens, ScFgdDefinition *definition, GError **error)
{
    static const char *const signals[] = {"input", "output", NULL};
    while (!sc_tokens_accept(tokens, ']')) {
        if ((tokens->kind != SC_TOKEN_WORD && tokens->kind != SC_TOKEN_TEXT) ||
            tokens->text->len == 0)
            return sc_tokens_fail(tokens, _("a property or “]”"), error);
        g_autoptr(ScClassProperty) property = sc_class_property_new();
        sc_text_set(&property->record.name, tokens->text->str);
        sc_tokens_next(tokens);
        /* The Source engine's inputs and outputs are no keys of an entity. */
        const bool is_signal =
            tokens->kind == SC_TOKEN_WORD && is_one_of(property->record.name, signals);
        if (is_signal)
            sc_tokens_next(tokens);
        if (!read_property(tokens, property, error))
            return false;
        if (!is_signal)
            g_ptr_array_add(definition->properties, g_steal_pointer(&property));
        if (definition->properties->len > SC_MAX_FGD_PROPERTIES)
            return sc_scanner_fail(&tokens->scanner, error,
                                   _("a class cannot have over %d properties"),
                                   SC_MAX_FGD_PROPERTIES);
    }
    return true;
}

static bool read_class(ScTokens *tokens, ScFgdDefinition *definition, GError **error)
{
    while (!sc_tokens_accept(tokens, '=')) {
        if (tokens->kind != SC_TOKEN_WORD)
            return sc_tokens_fail(tokens, _("“=” and the class’s name"), error);
        if (!read_helper(tokens, definition, error))
            return false;
    }
    if (tokens->kind != SC_TOKEN_WORD)
        return sc_tokens_fail(tokens, _("the class’s name"), error);
    definition->name = sc_tokens_take(tokens);
    g_autoptr(GPtrArray) columns = read_columns(tokens);
    definition->help = unescaped(column(columns, 0));
    /* Hammer lets a class without properties end here. */
    return sc_tokens_at(tokens, '@') ||
           (sc_tokens_expect(tokens, '[', error) && read_properties(tokens, definition, error));
}

ScFgdDefinition *sc_fgd_parse_class(ScTokens *tokens, ScFgdKind kind, GError **error)
{
    g_autoptr(ScFgdDefinition) definition = g_new(ScFgdDefinition, 1);
    *definition = (ScFgdDefinition){kind, .base_names = g_ptr_array_new_with_free_func(g_free),
                                    .properties = sc_record_list_new()};
    return read_class(tokens, definition, error) ? g_steal_pointer(&definition) : NULL;
}
