#include "editor/exchange/scene/text-input.h"

#include "editor/exchange/scene/ply-input.h"

#include <string.h>

#define BLANKS " \t"

/* Assimp's OBJ and MTL readers pass over indented lines, and miss a last line that has no end. */
static GBytes *with_plain_lines(GBytes *text)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size);
    GString *out = g_string_sized_new(size + 1);
    for (size_t start = 0, end = 0; start < size; start = ++end) {
        while (end < size && data[end] != '\n' && data[end] != '\r')
            end++;
        size_t last = end;
        while (start < last && g_ascii_isspace(data[start]))
            start++;
        while (last > start && g_ascii_isspace(data[last - 1]))
            last--;
        if (last > start)
            g_string_append_c(g_string_append_len(out, data + start, (gssize)(last - start)), '\n');
    }
    return g_string_free_to_bytes(out);
}

GBytes *sc_text_input_scene(GBytes *file, ScSceneFormat format, GError **error)
{
    g_autoptr(GBytes) text = sc_bytes_as_utf8(file, error);
    if (text == NULL)
        return NULL;
    if (format == SC_FORMAT_PLY)
        return sc_ply_input_prepare(text, error);
    return format == SC_FORMAT_OBJ ? with_plain_lines(text) : g_steal_pointer(&text);
}

/* The rest of the line if it starts with the word, and otherwise NULL. */
static const char *after_word(const char *line, const char *word)
{
    const size_t length = strlen(word);
    if (g_ascii_strncasecmp(line, word, length) != 0 || !g_ascii_isspace(line[length]))
        return NULL;
    return line + length + strspn(line + length, BLANKS);
}

/* Reads the one to three numbers of a map's option, of which the first two matter. */
static const char *read_option(const char *text, vec2s *pair)
{
    for (int i = 0; i < 3; i++) {
        char *end = NULL;
        const double number = g_ascii_strtod(text, &end);
        if (end == text || !g_ascii_isspace(*end))
            break;
        if (i < 2 && isfinite(number))
            pair->raw[i] = (float)number;
        text = end + strspn(end, BLANKS);
    }
    return text;
}

/* Copies the line without -s and -o. Assimp ignores them, and takes a part of the file's name for
 * any number that they leave out. */
static void take_map_options(const char *line, ScMtlEntry *entry, GString *out)
{
    while (*line != '\0') {
        const char *scale = after_word(line, "-s");
        const char *offset = after_word(line, "-o");
        if (scale != NULL || offset != NULL) {
            line = scale != NULL ? read_option(scale, &entry->uv_scale)
                                 : read_option(offset, &entry->uv_offset);
            continue;
        }
        size_t length = strcspn(line, BLANKS);
        length += strspn(line + length, BLANKS);
        g_string_append_len(out, line, (gssize)length);
        line += length;
    }
}

GBytes *sc_text_input_mtl(GBytes *file, GHashTable *entries)
{
    g_autoptr(GBytes) plain = sc_text_input_scene(file, SC_FORMAT_OBJ, NULL);
    if (plain == NULL || g_bytes_get_size(plain) == 0)
        return NULL;
    g_autofree char *text = g_strndup(g_bytes_get_data(plain, NULL), g_bytes_get_size(plain));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GString *out = g_string_new(NULL);
    ScMtlEntry *entry = NULL;
    for (GStrv line = lines; *line != NULL; line++) {
        const char *name = after_word(*line, "newmtl");
        if (name != NULL) {
            entry = g_new(ScMtlEntry, 1);
            *entry = (ScMtlEntry){.uv_scale = {{1, 1}}};
            g_hash_table_insert(entries, g_strdup(name), entry);
        }
        if (entry != NULL && after_word(*line, "Kd") != NULL)
            entry->has_color = true;
        if (entry != NULL && after_word(*line, "map_Kd") != NULL)
            take_map_options(*line, entry, out);
        else
            g_string_append(out, *line);
        g_string_append_c(out, '\n');
    }
    return g_string_free_to_bytes(out);
}
