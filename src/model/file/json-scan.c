#include "model/file/json-scan.h"

#include "model/file/json.h"
#include "model/size-limits.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
    const char *start, *next, *end;
} Scan;

/* Moves past the next `mark`, or to the end. */
static void skip_past(Scan *scan, const char *mark)
{
    const char *found = memmem(scan->next, scan->end - scan->next, mark, strlen(mark));
    scan->next = found != NULL ? found + strlen(mark) : scan->end;
}

static bool is_escaped(const char *character)
{
    bool escaped = false;
    while (*--character == '\\')
        escaped = !escaped;
    return escaped;
}

static void skip_string(Scan *scan, char quote)
{
    const char mark[] = {quote, '\0'};
    do
        skip_past(scan, mark);
    while (scan->next < scan->end && is_escaped(scan->next - 1));
}

/* After a slash. */
static void skip_comment(Scan *scan)
{
    if (scan->next < scan->end)
        skip_past(scan, *scan->next++ == '*' ? "*/" : "\n");
}

bool sc_json_check_size(const char *text, size_t size, GError **error)
{
    size_t containers = 0;
    size_t commas = 0;
    for (Scan scan = {text, text, text + size}; scan.next < scan.end;) {
        const char character = *scan.next++;
        if (character == '"' || character == '\'')
            skip_string(&scan, character);
        else if (character == '/')
            skip_comment(&scan);
        containers += character == '{' || character == '[';
        commas += character == ',';
    }
    if (containers > SC_MAX_JSON_CONTAINERS)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("it has over %d objects and lists"),
                       SC_MAX_JSON_CONTAINERS);
    /* A value is the first of its container, or follows a comma. */
    return containers + commas <= SC_MAX_JSON_VALUES ||
           sc_fail(error, SC_ERROR_UNSUPPORTED, _("it has over %d values"), SC_MAX_JSON_VALUES);
}

static bool repeated(const Scan *scan, const char *key, GError **error)
{
    size_t line = 1;
    for (const char *each = scan->start; each < scan->next; each++)
        line += *each == '\n';
    return sc_fail(error, SC_ERROR_INVALID,
                   _("line %zu: the key “%s” comes twice in one object; keep one"), line, key);
}

/* From after an opening brace to after its closing one. The parser has limited the depth. */
static bool check_object(Scan *scan, GError **error)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *text = scan->next; /* the last string, which is a key if a colon follows */
    size_t length = 0;
    while (scan->next < scan->end) {
        const char character = *scan->next++;
        if (character == '}')
            break;
        if (character == '{' && !check_object(scan, error))
            return false;
        if (character == '/')
            skip_comment(scan);
        if (character == '"' || character == '\'') {
            text = scan->next;
            skip_string(scan, character);
            length = scan->next - text - 1;
        }
        char *key = character == ':' ? g_strndup(text, length) : NULL;
        if (key != NULL && !g_hash_table_add(keys, key))
            return repeated(scan, key, error);
    }
    return true;
}

bool sc_json_check_unique_keys(GBytes *json, GError **error)
{
    g_autoptr(GBytes) utf8 = sc_bytes_as_utf8(json, error);
    if (utf8 == NULL)
        return false;
    size_t size = 0;
    const char *text = g_bytes_get_data(utf8, &size);
    Scan scan = {text, text, text + size};
    /* The whole text passes for the inside of an object that has no keys. */
    return check_object(&scan, error);
}
