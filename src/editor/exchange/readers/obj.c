/* Wavefront OBJ. */
#include "editor/exchange/readers/lines.h"
#include "editor/exchange/readers/mtl.h"
#include "editor/exchange/scene/primitive.h"

#include <glib/gi18n.h>
#include <string.h>

#define MISSING (-1)
/* A colour may be overbright up to here. One above it shows that the file counts to 255. */
#define MAX_UNIT_COLOR 2

typedef struct {
    vec3s position, color;
    float alpha;
    bool has_color, used;
} Point;

/* Indices from 0, or MISSING. They may name what comes later in the file. */
typedef struct {
    gint64 point, uv, normal;
} Corner;

typedef struct {
    guint first_corner, corner_count;
    guint line;
    ScSourceNode *node;
    const char *material; /* its name, in `names` */
    bool is_face;         /* and not a line or points */
} Element;

typedef struct {
    ScSource *source;
    ScMtl *mtl;
    GStringChunk *names;
    GArray *points;    /* Point */
    GArray *uvs;       /* vec2s */
    GArray *normals;   /* vec3s */
    GArray *corners;   /* Corner */
    GArray *elements;  /* Element */
    GHashTable *nodes; /* by the object's and the group's name */
    float max_color;
    const char *object, *group, *material;
    ScSourceNode *node; /* of that object and group, once it has an element */
} Reader;

static void clear_reader(Reader *reader)
{
    g_hash_table_unref(reader->nodes);
    g_array_unref(reader->elements);
    g_array_unref(reader->corners);
    g_array_unref(reader->normals);
    g_array_unref(reader->uvs);
    g_array_unref(reader->points);
    g_string_chunk_free(reader->names);
    sc_mtl_free(reader->mtl);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, clear_reader)

static bool read_point(Reader *reader, ScLines *line)
{
    enum {
        WEIGHTED = 4,
        COLORED = 6,
        WITH_ALPHA = 7
    };
    float numbers[WITH_ALPHA] = {0};
    const int count = sc_take_numbers(&line->rest, numbers, WITH_ALPHA);
    Point point = {sc_vec3(numbers[0], numbers[1], numbers[2]),
                   sc_vec3(numbers[3], numbers[4], numbers[5]),
                   count == WITH_ALPHA ? numbers[6] : NAN, count >= COLORED};
    if (count == WEIGHTED && numbers[3] != 0)
        point.position = glms_vec3_divs(point.position, numbers[3]);
    if (point.has_color)
        reader->max_color = fmaxf(reader->max_color, glms_vec3_max(point.color));
    g_array_append_val(reader->points, point);
    return count >= 3;
}

/* They count from 1, or backwards from the latest. False for a word that is no number. */
static bool take_index(char **text, guint so_far, gint64 *index)
{
    char *end = NULL;
    const gint64 number = g_ascii_strtoll(*text, &end, 10);
    *index = number > 0                           ? number - 1
             : number < 0 && so_far + number >= 0 ? so_far + number
                                                  : MISSING;
    const bool found = end > *text;
    *text = end + (*end == '/');
    return found;
}

static ScSourceNode *current_node(Reader *reader)
{
    if (reader->node != NULL)
        return reader->node;
    g_autofree char *key = g_strconcat(reader->object, "\n", reader->group, NULL);
    reader->node = g_hash_table_lookup(reader->nodes, key);
    if (reader->node == NULL) {
        const char *name = reader->group[0] != '\0' ? reader->group : reader->object;
        reader->node = sc_source_add_node(reader->source, NULL, name, glms_mat4_identity());
        reader->node->mesh = sc_source_add_mesh(reader->source);
        g_hash_table_insert(reader->nodes, g_steal_pointer(&key), reader->node);
    }
    return reader->node;
}

static bool read_element(Reader *reader, ScLines *line)
{
    Element element = {reader->corners->len, 0,
                       line->number,         current_node(reader),
                       reader->material,     line->keyword[0] == 'f'};
    line->rest[strcspn(line->rest, "#")] = '\0';
    Corner first = {0};
    Corner corner = {0};
    for (char *word; (word = sc_take_word(&line->rest)) != NULL; element.corner_count++) {
        if (!take_index(&word, reader->points->len, &corner.point))
            return false;
        take_index(&word, reader->uvs->len, &corner.uv);
        take_index(&word, reader->normals->len, &corner.normal);
        first = element.corner_count == 0 ? corner : first;
        g_array_append_val(reader->corners, corner);
    }
    /* A last face whose last corner is not written like its first has lost its end. */
    const bool unfinished = element.corner_count < 3 ||
                            (corner.uv == MISSING && first.uv != MISSING) ||
                            (corner.normal == MISSING && first.normal != MISSING);
    if (element.is_face && unfinished && sc_lines_at_end(line))
        sc_notes_count(reader->source->notes, SC_NOTE_UNFINISHED_FACE, 1);
    else
        g_array_append_val(reader->elements, element);
    return true;
}

static bool read_statement(Reader *reader, ScLines *line)
{
    const char *keyword = line->keyword;
    if (g_str_equal(keyword, "v"))
        return read_point(reader, line);
    if (g_str_equal(keyword, "f") || g_str_equal(keyword, "l") || g_str_equal(keyword, "p"))
        return read_element(reader, line);
    vec3s vector = glms_vec3_zero();
    if (g_str_equal(keyword, "vt")) {
        sc_take_numbers(&line->rest, vector.raw, 2);
        const vec2s uv = {{vector.x, 1 - vector.y}};
        g_array_append_val(reader->uvs, uv);
    } else if (g_str_equal(keyword, "vn")) {
        sc_take_numbers(&line->rest, vector.raw, 3);
        g_array_append_val(reader->normals, vector);
    } else if (g_str_equal(keyword, "o")) {
        reader->object = g_string_chunk_insert_const(reader->names, line->rest);
        reader->group = "";
        reader->node = NULL;
    } else if (g_str_equal(keyword, "g")) {
        reader->group = g_string_chunk_insert_const(reader->names, line->rest);
        reader->node = NULL;
    } else if (g_str_equal(keyword, "usemtl")) {
        reader->material = g_string_chunk_insert_const(reader->names, line->rest);
    } else if (g_str_equal(keyword, "mtllib")) {
        sc_mtl_read(reader->mtl, line->rest);
    } else if (g_str_equal(keyword, "surf")) {
        sc_notes_count(reader->source->notes, SC_NOTE_PATCHES, 1);
    }
    return true;
}

static bool holds(const GArray *array, gint64 index)
{
    return index >= 0 && index < array->len;
}

static ScSourceVertex vertex_at(const Reader *reader, const Corner *corner)
{
    const Point *point = &g_array_index(reader->points, Point, corner->point);
    const float white = reader->max_color > MAX_UNIT_COLOR ? UINT8_MAX : 1;
    ScSourceVertex vertex = SC_PLAIN_VERTEX;
    vertex.position = point->position;
    if (point->has_color)
        vertex.color = glms_vec3_divs(point->color, white);
    if (!isnan(point->alpha))
        vertex.alpha = point->alpha / white;
    vertex.has_uv = holds(reader->uvs, corner->uv);
    if (vertex.has_uv)
        vertex.uv = g_array_index(reader->uvs, vec2s, corner->uv);
    if (holds(reader->normals, corner->normal))
        vertex.normal = g_array_index(reader->normals, vec3s, corner->normal);
    return vertex;
}

static bool add_element(Reader *reader, const Element *element, ScPrimitive *primitive,
                        GError **error)
{
    g_autofree uint32_t *indices = g_new(uint32_t, element->corner_count);
    for (guint i = 0; i < element->corner_count; i++) {
        const Corner *corner = &g_array_index(reader->corners, Corner, element->first_corner + i);
        if (!holds(reader->points, corner->point))
            return sc_fail(error, SC_ERROR_INVALID,
                           _("line %u: the file is damaged: a corner is none of its %u vertices"),
                           element->line, reader->points->len);
        g_array_index(reader->points, Point, corner->point).used = true;
        const ScSourceVertex vertex = vertex_at(reader, corner);
        indices[i] = sc_primitive_add_vertex(primitive, reader->source, &vertex);
    }
    sc_primitive_add_polygon(primitive, reader->source, indices,
                             element->is_face ? element->corner_count : 0);
    return true;
}

static bool build_meshes(Reader *reader, GError **error)
{
    ScPrimitive *primitive = NULL;
    for (guint i = 0; i < reader->elements->len; i++) {
        const Element *element = &g_array_index(reader->elements, Element, i);
        if (i == 0 || element->node != element[-1].node ||
            element->material != element[-1].material)
            primitive = sc_source_mesh_add_primitive(
                element->node->mesh, sc_mtl_material(reader->mtl, element->material));
        if (!add_element(reader, element, primitive, error))
            return false;
    }
    for (guint i = 0; i < reader->points->len; i++)
        sc_notes_count(reader->source->notes, SC_NOTE_UNUSED_VERTICES,
                       !g_array_index(reader->points, Point, i).used);
    return true;
}

static bool import_obj(ScSource *source, GBytes *file, GError **error)
{
    g_auto(Reader) reader = {
        .source = source,
        .mtl = sc_mtl_new(source),
        .names = g_string_chunk_new(1024),
        .points = g_array_new(FALSE, FALSE, sizeof(Point)),
        .uvs = g_array_new(FALSE, FALSE, sizeof(vec2s)),
        .normals = g_array_new(FALSE, FALSE, sizeof(vec3s)),
        .corners = g_array_new(FALSE, FALSE, sizeof(Corner)),
        .elements = g_array_new(FALSE, FALSE, sizeof(Element)),
        .nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .object = "",
        .group = "",
        .material = "",
    };
    g_auto(ScLines) line = {0};
    if (!sc_lines_open(&line, file, error))
        return false;
    while (sc_lines_next(&line)) {
        /* What is cut off in its last line is told by its unused vertices. */
        if (!read_statement(&reader, &line) && !sc_lines_at_end(&line))
            return sc_fail(error, SC_ERROR_INVALID,
                           _("line %u: the file is damaged: “%s” lacks its numbers"), line.number,
                           line.keyword);
    }
    return build_meshes(&reader, error);
}

const ScImporter sc_obj_importer = {".obj", import_obj};
