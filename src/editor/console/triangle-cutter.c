#include "editor/console/triangle-cutter.h"

#include "model/console/platform.h"
#include "model/geometry/mesh-builder.h"
#include "model/geometry/weld.h"

/* A corner may lie so far beyond a line without a cut: in texels, and in alpha. */
#define TEXEL_SLACK 0.125
#define ALPHA_SLACK 0.05
/* In cells. Nothing shows of a texture along so short an edge. */
#define MIN_CUT_EDGE (1.0F / 128)
#define NO_EDGE (-1)

typedef struct {
    vec3s position;
    bool ends_a_split; /* most points do not, which saves looking their edges up */
} Point;

typedef struct {
    gint64 edge; /* the key */
    guint point;
    double share; /* from the point with the lower number */
} Split;

struct ScTriangleCutter {
    ScWelder *welder;
    GArray *points;     /* Point: the welder's, and then those of cuts */
    GHashTable *splits; /* a set of Split */
    GPtrArray *meshes;  /* ScCutMesh */
    guint cuts;
};

/* Edge i runs from corner i to the next. */
typedef struct {
    int edge;
    double share;
} Cut;

/* The texels that a triangle shows along one axis, counted on through the repeats. */
typedef struct {
    double first, last;
} Span;

static void free_mesh(gpointer data)
{
    ScCutMesh *mesh = data;
    g_array_unref(mesh->vertices);
    g_array_unref(mesh->triangles);
    g_free(mesh);
}

static guint hash_edge(gconstpointer key)
{
    const gint64 *edge = key;
    return (guint)((guint64)*edge * 0x9e3779b97f4a7c15U >> 32U);
}

ScTriangleCutter *sc_triangle_cutter_new(void)
{
    ScTriangleCutter *cutter = g_new(ScTriangleCutter, 1);
    *cutter = (ScTriangleCutter){
        .welder = sc_welder_new(SC_WELD_DISTANCE, 0),
        .points = g_array_new(FALSE, FALSE, sizeof(Point)),
        .splits = g_hash_table_new_full(hash_edge, g_int64_equal, g_free, NULL),
        .meshes = g_ptr_array_new_with_free_func(free_mesh),
    };
    return cutter;
}

void sc_triangle_cutter_free(ScTriangleCutter *cutter)
{
    sc_welder_free(cutter->welder);
    g_array_unref(cutter->points);
    g_hash_table_unref(cutter->splits);
    g_ptr_array_unref(cutter->meshes);
    g_free(cutter);
}

ScCutMesh *sc_triangle_cutter_add(ScTriangleCutter *cutter, const ScMesh *source,
                                  const mat4s *matrix)
{
    ScCutMesh *mesh = g_new0(ScCutMesh, 1);
    mesh->vertices =
        g_array_sized_new(FALSE, FALSE, sizeof(ScCutVertex), source->data.vertex_count);
    mesh->triangles = g_array_new(FALSE, FALSE, sizeof(ScCutTriangle));
    for (guint i = 0; i < source->data.vertex_count; i++) {
        const ScVertex own = sc_mesh_vertex(source, i);
        const Point point = {sc_matrix_point(matrix, own.position)};
        const ScCutVertex vertex = {sc_welder_add(cutter->welder, point.position),
                                    {own.uv.x, own.uv.y},
                                    own.color.a / 255.0};
        if (vertex.point == cutter->points->len)
            g_array_append_val(cutter->points, point);
        g_array_append_val(mesh->vertices, vertex);
    }
    g_ptr_array_add(cutter->meshes, mesh);
    return mesh;
}

static Point *point_at(const ScTriangleCutter *cutter, guint point)
{
    return &g_array_index(cutter->points, Point, point);
}

vec3s sc_triangle_cutter_position(const ScTriangleCutter *cutter, guint point)
{
    return point_at(cutter, point)->position;
}

static const ScCutVertex *corner_of(const ScCutMesh *mesh, const ScCutTriangle *triangle, int index)
{
    return &g_array_index(mesh->vertices, ScCutVertex, triangle->corners[index % 3]);
}

static double lowest(const double values[3])
{
    return MIN(values[0], MIN(values[1], values[2]));
}

static double highest(const double values[3])
{
    return MAX(values[0], MAX(values[1], values[2]));
}

/* A triangle that ends on the border of a texel does not show the next one. */
static Span span_of(const ScCutMesh *mesh, const ScCutTriangle *triangle, int axis,
                    double places[3])
{
    for (int i = 0; i < 3; i++)
        places[i] = corner_of(mesh, triangle, i)->uv[axis] * triangle->rules->axes[axis].size;
    const double first = floor(lowest(places) + TEXEL_SLACK);
    return (Span){first, fmax(first, ceil(highest(places) - TEXEL_SLACK) - 1)};
}

void sc_cut_triangle_texels(const ScCutMesh *mesh, const ScCutTriangle *triangle, int axis,
                            uint8_t texels[3])
{
    const ScTextureAxis *texture = &triangle->rules->axes[axis];
    double places[3];
    const Span span = span_of(mesh, triangle, axis, places);
    const double repeat = texture->wrap == SC_WRAP_CLAMP ? 0 : floor(span.first / texture->size);
    const double last = texture->wrap == SC_WRAP_REPEAT ? UINT8_MAX : texture->size - 1;
    const bool flipped = texture->wrap == SC_WRAP_MIRROR && fmod(repeat, 2) != 0;
    for (int i = 0; i < 3; i++) {
        const double shown = fmin(floor(places[i] + TEXEL_SLACK), span.last);
        const double texel = fmin(fmax(shown - repeat * texture->size, 0), last);
        texels[i] = (uint8_t)(flipped ? last - texel : texel);
    }
}

/* Finds the border of a repeat at which a span must be cut, if any. */
static bool find_border(const ScTextureAxis *texture, Span span, double *border)
{
    const double size = texture->size;
    const double first = floor(span.first / size);
    const double last = floor(span.last / size);
    if (texture->wrap == SC_WRAP_CLAMP) {
        *border = first < 0 ? 0 : size;
        return span.first < *border && span.last >= *border;
    }
    *border = size * fmin(fmax(round((span.first + span.last + 1) / 2 / size), first + 1), last);
    if (first == last || texture->wrap == SC_WRAP_MIRROR)
        return first != last;
    /* A texture window repeats it as far as a byte counts. Scrolling may add almost a repeat. */
    const double start = texture->scrolls ? span.first - (size - 1) : first * size;
    return span.last - start >= SC_MAX_CONSOLE_TEXTURE_SIDE;
}

/* At `line`, on the longest edge that crosses it. That is a quad's diagonal, whose cut often serves
 * both axes. */
static Cut cut_at(const double values[3], double line, double slack, const float lengths[3])
{
    Cut cut = {NO_EDGE};
    float longest = MIN_CUT_EDGE;
    for (int i = 0; i < 3; i++) {
        const double from = values[i];
        const double to = values[(i + 1) % 3];
        if (MIN(from, to) < line - slack && MAX(from, to) > line + slack && lengths[i] > longest) {
            cut = (Cut){i, (line - from) / (to - from)};
            longest = lengths[i];
        }
    }
    return cut;
}

static void alphas_of(const ScCutMesh *mesh, const ScCutTriangle *triangle, double alphas[3])
{
    for (int i = 0; i < 3; i++)
        alphas[i] = corner_of(mesh, triangle, i)->alpha;
}

static Cut cut_for_material(const ScCutMesh *mesh, const ScCutTriangle *triangle,
                            const float lengths[3])
{
    const ScCutRules *rules = triangle->rules;
    double values[3];
    alphas_of(mesh, triangle, values);
    Cut cut = cut_at(values, rules->alpha_cutoff, ALPHA_SLACK, lengths);
    for (int axis = 0; cut.edge == NO_EDGE && axis < 2 && rules->axes[axis].size > 0; axis++) {
        double border = 0;
        if (find_border(&rules->axes[axis], span_of(mesh, triangle, axis, values), &border))
            cut = cut_at(values, border, TEXEL_SLACK, lengths);
    }
    return cut;
}

static gint64 edge_key(guint a, guint b)
{
    return (gint64)((guint64)MIN(a, b) << 32U | MAX(a, b));
}

static const Split *find_split(const ScTriangleCutter *cutter, guint a, guint b)
{
    const gint64 key = edge_key(a, b);
    return point_at(cutter, a)->ends_a_split && point_at(cutter, b)->ends_a_split
               ? g_hash_table_lookup(cutter->splits, &key)
               : NULL;
}

/* Size comes first, and then the splits of neighbours, either of which may be cut enough. */
static Cut choose_cut(const ScTriangleCutter *cutter, const ScCutMesh *mesh,
                      const ScCutTriangle *triangle)
{
    float lengths[3];
    int longest = 0;
    int split = NO_EDGE;
    for (int i = 0; i < 3; i++) {
        const guint from = corner_of(mesh, triangle, i)->point;
        const guint to = corner_of(mesh, triangle, i + 1)->point;
        lengths[i] =
            glms_vec3_distance(point_at(cutter, from)->position, point_at(cutter, to)->position);
        longest = lengths[i] > lengths[longest] ? i : longest;
        if ((split == NO_EDGE || lengths[i] > lengths[split]) && find_split(cutter, from, to))
            split = i;
    }
    if (lengths[longest] > SC_PS1_MAX_EDGE + SC_WELD_DISTANCE)
        return (Cut){longest, 0.5};
    return split != NO_EDGE ? (Cut){split} : cut_for_material(mesh, triangle, lengths);
}

/* The split that the edge has already, or else a new one. `low` is below `high`. */
static const Split *split_edge(ScTriangleCutter *cutter, guint low, guint high, double share)
{
    const Split *known = find_split(cutter, low, high);
    if (known != NULL)
        return known;
    Split *split = g_new(Split, 1);
    *split = (Split){edge_key(low, high), cutter->points->len, share};
    g_hash_table_add(cutter->splits, split);
    Point *from = point_at(cutter, low);
    Point *to = point_at(cutter, high);
    from->ends_a_split = to->ends_a_split = true;
    const Point point = {glms_vec3_lerp(from->position, to->position, (float)share)};
    g_array_append_val(cutter->points, point);
    return split;
}

static void apply_cut(ScTriangleCutter *cutter, ScCutMesh *mesh, guint index, Cut cut)
{
    ScCutTriangle *triangle = &g_array_index(mesh->triangles, ScCutTriangle, index);
    const int next = (cut.edge + 1) % 3;
    const bool forward =
        corner_of(mesh, triangle, cut.edge)->point < corner_of(mesh, triangle, next)->point;
    const int ends[] = {forward ? cut.edge : next, forward ? next : cut.edge};
    const ScCutVertex *from = corner_of(mesh, triangle, ends[0]);
    const ScCutVertex *to = corner_of(mesh, triangle, ends[1]);
    const Split *split =
        split_edge(cutter, from->point, to->point, forward ? cut.share : 1 - cut.share);
    const double share = split->share;
    const ScCutVertex vertex = {
        .point = split->point,
        .uv = {from->uv[0] + share * (to->uv[0] - from->uv[0]),
               from->uv[1] + share * (to->uv[1] - from->uv[1])},
        .alpha = from->alpha + share * (to->alpha - from->alpha),
        .ends = {triangle->corners[ends[0]], triangle->corners[ends[1]]},
        .share = share,
    };
    ScCutTriangle other = *triangle;
    triangle->corners[next] = other.corners[cut.edge] = mesh->vertices->len;
    g_array_append_val(mesh->vertices, vertex);
    g_array_append_val(mesh->triangles, other);
    mesh->cuts++;
    cutter->cuts++;
}

static bool is_drawn(const ScCutMesh *mesh, const ScCutTriangle *triangle)
{
    for (int i = 0; i < 3; i++) {
        if (corner_of(mesh, triangle, i)->point == corner_of(mesh, triangle, i + 1)->point)
            return false;
    }
    double alphas[3];
    alphas_of(mesh, triangle, alphas);
    const double cutoff = triangle->rules->alpha_cutoff;
    return lowest(alphas) >= cutoff || highest(alphas) > cutoff + ALPHA_SLACK;
}

static void cut_mesh(ScTriangleCutter *cutter, ScCutMesh *mesh)
{
    for (guint i = 0; i < mesh->triangles->len && cutter->cuts <= SC_PS1_MAX_CUTS;) {
        const ScCutTriangle *triangle = &g_array_index(mesh->triangles, ScCutTriangle, i);
        if (!is_drawn(mesh, triangle)) {
            g_array_remove_index_fast(mesh->triangles, i);
            continue;
        }
        const Cut cut = choose_cut(cutter, mesh, triangle);
        if (cut.edge != NO_EDGE)
            apply_cut(cutter, mesh, i, cut);
        else
            i++;
    }
}

bool sc_triangle_cutter_run(ScTriangleCutter *cutter, ScProgress *progress)
{
    /* A new split may be on the edge of a triangle that the pass has already left behind. */
    for (guint points = 0; points != cutter->points->len;) {
        points = cutter->points->len;
        for (guint i = 0; i < cutter->meshes->len; i++) {
            cut_mesh(cutter, cutter->meshes->pdata[i]);
            if (cutter->cuts > SC_PS1_MAX_CUTS || sc_progress_cancelled(progress, NULL))
                return false;
        }
    }
    return true;
}
