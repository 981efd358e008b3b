#include "editor/exchange/map/map-file.h"

#include "editor/exchange/map/scanner.h"
#include "model/file/json.h"
#include "model/geometry/space.h"

#include <glib/gi18n.h>

/* Three points that enclose less than this, in square units, span no plane. */
#define MIN_SPAN 1e-9
/* A face at 45 degrees takes the first of two projections, whatever rounding says. */
#define TIE 1e-9

typedef struct {
    ScScanner scanner;
    ScMap *map;
    guint brush_count;
} Parser;

static const char *keep(Parser *parser, const char *text)
{
    g_autofree char *utf8 = g_utf8_make_valid(text, -1);
    return g_string_chunk_insert_const(parser->map->texts, utf8);
}

static bool read_numbers(ScScanner *scanner, double *numbers, int count, GError **error)
{
    for (int i = 0; i < count; i++) {
        if (!sc_scanner_number(scanner, &numbers[i], error))
            return false;
    }
    return true;
}

static bool read_group(ScScanner *scanner, const char *brackets, double *numbers, int count,
                       GError **error)
{
    return sc_scanner_expect(scanner, brackets[0], error) &&
           read_numbers(scanner, numbers, count, error) &&
           sc_scanner_expect(scanner, brackets[1], error);
}

/* The standard format projects a texture along the world's axis that is nearest to the normal,
 * and turns it about that axis. */
static void set_standard_axes(ScMapFace *face, double degrees)
{
    const ScPoint normal = face->plane.normal;
    const bool floor = fabs(normal.z) + TIE >= MAX(fabs(normal.x), fabs(normal.y));
    const int across = !floor && fabs(normal.x) + TIE >= fabs(normal.y) ? 1 : 0;
    const int down = floor ? 1 : 2;
    double sine;
    double cosine;
    sc_sin_cos(fmod(degrees, 360), &sine, &cosine);
    face->axes[0].raw[across] = cosine;
    face->axes[0].raw[down] = sine;
    face->axes[1].raw[across] = sine;
    face->axes[1].raw[down] = -cosine;
}

static bool read_projection(ScScanner *scanner, ScMapFace *face, GError **error)
{
    const bool valve = sc_scanner_peek(scanner) == '[';
    for (int i = 0; i < 2; i++) {
        double numbers[4] = {0};
        if (valve ? !read_group(scanner, "[]", numbers, 4, error)
                  : !sc_scanner_number(scanner, &numbers[3], error))
            return false;
        face->axes[i] = (ScPoint){{numbers[0], numbers[1], numbers[2]}};
        face->shifts[i] = numbers[3];
    }
    double degrees;
    double scales[2];
    if (!sc_scanner_number(scanner, &degrees, error) || !read_numbers(scanner, scales, 2, error))
        return false;
    if (!valve)
        set_standard_axes(face, degrees);
    for (int i = 0; i < 2; i++)
        face->axes[i] = sc_point_scale(face->axes[i], scales[i] != 0 ? 1 / scales[i] : 1);
    /* Quake 2 adds contents, flags and a value; Hexen 2 and others add numbers of their own. */
    double first = 0;
    int count = 0;
    for (double flag; sc_scanner_at_number(scanner); count++) {
        if (!sc_scanner_number(scanner, count == 0 ? &first : &flag, error))
            return false;
    }
    face->contents = count == 3 ? (guint32)(gint64)first : 0;
    return true;
}

static bool read_face(Parser *parser, ScMapBrush *brush, GError **error)
{
    ScScanner *scanner = &parser->scanner;
    ScPoint points[3];
    for (int i = 0; i < 3; i++) {
        if (!read_group(scanner, "()", points[i].raw, 3, error))
            return false;
    }
    g_autofree char *name = sc_scanner_name(scanner, error);
    if (name == NULL)
        return false;
    g_autofree char *lower = g_ascii_strdown(name, -1);
    ScMapFace face = {.texture = keep(parser, lower)};
    const ScPoint normal =
        sc_point_cross(sc_point_sub(points[0], points[1]), sc_point_sub(points[2], points[1]));
    const double span = sc_point_length(normal);
    for (int axis = 0; span > MIN_SPAN && axis < 3; axis++)
        face.plane.normal.raw[axis] = normal.raw[axis] / span;
    face.plane.distance = sc_point_dot(face.plane.normal, points[1]);
    if (!read_projection(scanner, &face, error))
        return false;
    if (brush->faces->len == SC_MAX_BRUSH_FACES)
        return sc_scanner_fail(scanner, error, _("a brush has over %d faces"), SC_MAX_BRUSH_FACES);
    if (span > MIN_SPAN)
        g_array_append_val(brush->faces, face);
    return true;
}

/* After its opening brace. */
static bool read_brush(Parser *parser, ScMapEntity *entity, GError **error)
{
    ScScanner *scanner = &parser->scanner;
    const guint line = scanner->line;
    if (sc_scanner_at_word(scanner, "patchDef")) {
        parser->map->patches++;
        return sc_scanner_skip_past(scanner, '}', error) && sc_scanner_expect(scanner, '}', error);
    }
    if (sc_scanner_at_word(scanner, "brushDef"))
        return sc_scanner_fail(scanner, error,
                               _("brush primitives cannot be read; save the map in the standard or "
                                 "the Valve 220 format"));
    if (++parser->brush_count > SC_MAX_MAP_BRUSHES)
        return sc_scanner_fail(scanner, error, _("there are over %d brushes"), SC_MAX_MAP_BRUSHES);
    ScMapBrush brush = {line, g_array_new(FALSE, FALSE, sizeof(ScMapFace))};
    g_array_append_val(entity->brushes, brush);
    while (sc_scanner_peek(scanner) == '(') {
        if (!read_face(parser, &brush, error))
            return false;
    }
    return sc_scanner_expect(scanner, '}', error);
}

static ScMapPair *find_pair(const ScMapEntity *entity, const char *key)
{
    for (guint i = 0; i < entity->pairs->len; i++) {
        if (g_ascii_strcasecmp(g_array_index(entity->pairs, ScMapPair, i).key, key) == 0)
            return &g_array_index(entity->pairs, ScMapPair, i);
    }
    return NULL;
}

static bool read_pair(Parser *parser, ScMapEntity *entity, GError **error)
{
    ScScanner *scanner = &parser->scanner;
    g_autofree char *key = sc_scanner_quoted(scanner, error);
    g_autofree char *value = key != NULL ? sc_scanner_quoted(scanner, error) : NULL;
    if (value == NULL)
        return false;
    const ScMapPair pair = {keep(parser, g_strstrip(key)), keep(parser, value)};
    ScMapPair *earlier = find_pair(entity, pair.key);
    if (earlier != NULL)
        *earlier = pair;
    else
        g_array_append_val(entity->pairs, pair);
    return entity->pairs->len <= SC_MAX_ENTITY_KEYS ||
           sc_scanner_fail(scanner, error, _("an entity has over %d keys"), SC_MAX_ENTITY_KEYS);
}

static void clear_brush(gpointer brush)
{
    g_array_unref(((ScMapBrush *)brush)->faces);
}

static void free_entity(gpointer data)
{
    ScMapEntity *entity = data;
    g_array_unref(entity->pairs);
    g_array_unref(entity->brushes);
    g_free(entity);
}

static bool read_entity(Parser *parser, GError **error)
{
    ScScanner *scanner = &parser->scanner;
    if (!sc_scanner_expect(scanner, '{', error))
        return false;
    if (parser->map->entities->len == SC_MAX_MAP_ENTITIES)
        return sc_scanner_fail(scanner, error, _("there are over %d entities"),
                               SC_MAX_MAP_ENTITIES);
    ScMapEntity *entity = g_new(ScMapEntity, 1);
    *entity = (ScMapEntity){scanner->line, g_array_new(FALSE, FALSE, sizeof(ScMapPair)),
                            g_array_new(FALSE, FALSE, sizeof(ScMapBrush))};
    g_array_set_clear_func(entity->brushes, clear_brush);
    g_ptr_array_add(parser->map->entities, entity);
    for (bool read = true; read;) {
        if (sc_scanner_peek(scanner) == '"')
            read = read_pair(parser, entity, error);
        else if (sc_scanner_peek(scanner) == '{')
            read = sc_scanner_expect(scanner, '{', error) && read_brush(parser, entity, error);
        else
            return sc_scanner_expect(scanner, '}', error);
    }
    return false;
}

ScMap *sc_map_parse(GBytes *file, GError **error)
{
    g_autoptr(GBytes) text = sc_bytes_as_utf8(file, error);
    if (text == NULL)
        return NULL;
    g_autoptr(ScMap) map = g_new0(ScMap, 1);
    map->entities = g_ptr_array_new_with_free_func(free_entity);
    map->texts = g_string_chunk_new(BUFSIZ);
    Parser parser = {sc_scanner_of(text), map};
    do {
        if (!read_entity(&parser, error))
            return NULL;
    } while (sc_scanner_peek(&parser.scanner) != EOF);
    return g_steal_pointer(&map);
}

void sc_map_free(ScMap *map)
{
    g_ptr_array_unref(map->entities);
    g_string_chunk_free(map->texts);
    g_free(map);
}

const char *sc_map_value(const ScMapEntity *entity, const char *key)
{
    const ScMapPair *pair = find_pair(entity, key);
    return pair != NULL ? pair->value : "";
}

int sc_map_numbers(const char *value, double *numbers, int max_count)
{
    g_auto(GStrv) words = g_strsplit_set(value, " \t", -1);
    int count = 0;
    for (GStrv word = words; *word != NULL; word++) {
        if (**word != '\0' &&
            (count == max_count || !sc_scanner_parse_number(*word, &numbers[count++])))
            return 0;
    }
    return count;
}
