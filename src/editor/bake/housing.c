/* A *part* is a small shell near the lamp: one that stands alone, or that is joined to something
 * larger by a narrow neck, as a bulb is to its post. Parts that close the lamp in are its housing.
 */
#include "editor/bake/housing.h"

#include "editor/bake/samples.h"
#include "editor/bake/shells.h"

#define NO_PART UINT32_MAX
#define PROBES 64
/* The fractions of the probe rays that must end inside the shell's box, and on the shell itself.
 * The second is lower because a wall or a ceiling may close the rest. */
#define MIN_CLOSED_SHARE 0.75F
#define MIN_OWN_SHARE 0.4F
/* The widest neck, as a share of its part's diagonal. One face of a cube has 0.82. */
#define MAX_NECK 0.85F
/* How far a cap or a base may stand out, as a share of the shell's size. */
#define MAX_FITTING 0.75F
/* Surfaces this near each other touch. In cells. */
#define TOUCH 0.02F
#define BOX_CORNERS 8

/* Parts are looked for within each of these distances from the lamp. */
static const float radii[] = {0.2F, 0.35F, 0.6F, 0.9F, 1.3F, SC_HOUSING_REACH};

typedef struct {
    ScFacet facet;
    uint32_t triangle; /* of the scene */
    float reach;       /* from the lamp to its furthest corner */
    uint32_t part;
} Face;

typedef enum {
    ROLE_NONE,
    ROLE_SHELL,
    ROLE_FITTING,
} Role;

typedef struct {
    ScBounds bounds;
    Role role;
    bool replaced; /* by a larger part that has its faces */
} Part;

typedef struct {
    vec3s lamp;
    Face *faces; /* by rising reach */
    guint count;
    GArray *parts; /* Part */
    ScBounds shell;
} Search;

typedef struct {
    float distance;
    vec3s point;
    uint32_t part;
} Probe;

void sc_housing_free(ScHousing *housing)
{
    g_clear_pointer(&housing->triangles, g_array_unref);
    g_free(housing);
}

static Part *part_at(const Search *search, uint32_t part)
{
    return &g_array_index(search->parts, Part, part);
}

static Role role_of(const Search *search, uint32_t part)
{
    return part != NO_PART ? part_at(search, part)->role : ROLE_NONE;
}

static bool box_contains(ScBounds outer, ScBounds inner)
{
    return sc_box_holds(outer, inner.min) && sc_box_holds(outer, inner.max);
}

/* A quick test with a few rays, which rules out most lamps. Its threshold is lower than that of the
 * full test. */
static bool may_be_closed_in(const ScRayScene *scene, vec3s lamp)
{
    int open = 0;
    for (int first = 0; first < 2; first++) {
        ScRay rays[SC_PACKET];
        for (int i = 0; i < SC_PACKET; i++)
            rays[i] = (ScRay){lamp, sc_fibonacci_sphere(first * SC_PACKET + i, 2 * SC_PACKET)};
        const guint blocked = sc_ray_scene_blocked_packet(scene, rays, SC_PACKET, SC_HOUSING_REACH);
        for (int i = 0; i < SC_PACKET; i++)
            open += !(blocked >> i & 1U);
        if (open > SC_PACKET * 2 / 3)
            return false;
    }
    return true;
}

static int compare_faces(gconstpointer a, gconstpointer b)
{
    const Face *first = a;
    const Face *second = b;
    if (first->reach != second->reach)
        return first->reach < second->reach ? -1 : 1;
    return (first->triangle > second->triangle) - (first->triangle < second->triangle);
}

static GArray *faces_near(const ScRayScene *scene, vec3s lamp)
{
    const ScBounds near = sc_bounds_grow((ScBounds){lamp, lamp}, SC_HOUSING_REACH);
    g_autoptr(GArray) triangles = sc_ray_scene_triangles_in(scene, near);
    GArray *faces = g_array_sized_new(FALSE, FALSE, sizeof(Face), triangles->len);
    for (guint i = 0; i < triangles->len; i++) {
        Face face = {.triangle = g_array_index(triangles, uint32_t, i), .part = NO_PART};
        face.facet = sc_ray_scene_facet(scene, face.triangle);
        for (int corner = 0; corner < 3; corner++)
            face.reach = fmaxf(face.reach, glms_vec3_distance(face.facet.corners[corner], lamp));
        if (!glms_vec3_eqv(face.facet.corners[0], face.facet.corners[1]))
            g_array_append_val(faces, face);
    }
    g_array_sort(faces, compare_faces);
    return faces;
}

typedef struct {
    ScBounds neck; /* where it joins the faces that reach further */
    float volume;
    uint32_t part;
} Candidate;

/* A niche in a wall has a narrow neck too, but its front faces the lamp. */
static bool is_part(ScBounds bounds, const Candidate *candidate)
{
    return sc_shell_is_small(bounds) &&
           (sc_bounds_is_empty(candidate->neck) ||
            (candidate->volume > 0 && glms_vec3_norm(sc_bounds_size(candidate->neck)) <=
                                          MAX_NECK * glms_vec3_norm(sc_bounds_size(bounds))));
}

/* `inner` has the corners of all faces, but only the first faces as triangles. */
static void add_parts(Search *search, const ScTriangles *inner)
{
    g_autoptr(ScShells) shells = sc_shells_new(inner);
    g_autofree Candidate *candidates = g_new0(Candidate, shells->count);
    for (uint32_t i = 0; i < shells->count; i++)
        candidates[i] = (Candidate){sc_bounds_empty(), 0, NO_PART};
    for (size_t i = 3 * inner->count; i < inner->vertex_count; i++) {
        Candidate *candidate = &candidates[shells->of_vertex[i]];
        candidate->neck = sc_bounds_add(candidate->neck, inner->vertices[i]);
    }
    for (size_t i = 0; i < inner->count; i++)
        candidates[sc_shell_of(shells, inner, i)].volume +=
            sc_facet_volume(&search->faces[i].facet, search->lamp);
    for (size_t i = 0; i < inner->count; i++) {
        const uint32_t shell = sc_shell_of(shells, inner, i);
        Candidate *candidate = &candidates[shell];
        if (candidate->part == NO_PART) {
            if (!is_part(shells->bounds[shell], candidate))
                continue;
            candidate->part = search->parts->len;
            g_array_append_vals(search->parts, &(Part){shells->bounds[shell]}, 1);
        }
        if (search->faces[i].part != NO_PART)
            part_at(search, search->faces[i].part)->replaced = true;
        search->faces[i].part = candidate->part;
    }
}

static void find_parts(Search *search)
{
    const size_t corners = 3 * (size_t)search->count;
    g_autofree vec3s *vertices = g_new(vec3s, corners);
    g_autofree uint32_t *indices = g_new(uint32_t, corners);
    for (size_t i = 0; i < corners; i++) {
        vertices[i] = search->faces[i / 3].facet.corners[i % 3];
        indices[i] = i;
    }
    ScTriangles inner = {vertices, corners, indices};
    for (size_t i = 0; i < G_N_ELEMENTS(radii); i++) {
        const size_t before = inner.count;
        while (inner.count < search->count && search->faces[inner.count].reach <= radii[i])
            inner.count++;
        if (inner.count > before)
            add_parts(search, &inner);
    }
}

static Probe probe(const Search *search, vec3s direction)
{
    Probe nearest = {INFINITY, .part = NO_PART};
    for (guint i = 0; i < search->count; i++) {
        const Face *face = &search->faces[i];
        const float distance =
            sc_facet_distance_along(&face->facet, (ScRay){search->lamp, direction});
        if (distance < nearest.distance)
            nearest =
                (Probe){distance, sc_vec3_step(search->lamp, direction, distance), face->part};
    }
    return nearest;
}

static int compare_probes(const void *a, const void *b)
{
    const Probe *first = a;
    const Probe *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return (first->part > second->part) - (first->part < second->part);
}

static bool is_closed(const Search *search, const Probe probes[PROBES])
{
    const ScBounds box = sc_bounds_grow(search->shell, TOUCH);
    int own = 0;
    int ended = 0;
    for (int i = 0; i < PROBES && isfinite(probes[i].distance); i++) {
        own += role_of(search, probes[i].part) == ROLE_SHELL;
        ended += sc_box_holds(box, probes[i].point);
    }
    return own >= MIN_OWN_SHARE * PROBES && ended >= MIN_CLOSED_SHARE * PROBES;
}

/* Takes the parts that the lamp sees, nearest first, until they close it in. */
static bool find_shell(Search *search)
{
    if (search->parts->len == 0)
        return false;
    Probe probes[PROBES];
    for (int i = 0; i < PROBES; i++)
        probes[i] = probe(search, sc_fibonacci_sphere(i, PROBES));
    qsort(probes, PROBES, sizeof *probes, compare_probes);
    for (int i = 0; i < PROBES; i++) {
        if (probes[i].part == NO_PART)
            continue;
        Part *part = part_at(search, probes[i].part);
        const ScBounds grown = sc_bounds_union(search->shell, part->bounds);
        if (part->role == ROLE_SHELL || !sc_shell_is_small(grown))
            continue;
        part->role = ROLE_SHELL;
        search->shell = grown;
        if (is_closed(search, probes))
            return true;
    }
    return false;
}

/* Adds the parts that are attached to the shell: outer glass, caps, frames, the torch that holds a
 * flame. A crate that the lamp stands on is not one. */
static void add_fittings(Search *search)
{
    const ScBounds inner = search->shell;
    const float size = glms_vec3_max(sc_bounds_size(inner));
    for (guint i = 0; i < search->parts->len; i++) {
        Part *part = part_at(search, i);
        if (part->replaced || part->role != ROLE_NONE)
            continue;
        const bool near = box_contains(sc_bounds_grow(inner, MAX_FITTING * size), part->bounds) &&
                          sc_bounds_overlap(sc_bounds_grow(inner, TOUCH), part->bounds);
        if (box_contains(part->bounds, inner)) {
            part->role = ROLE_SHELL;
            search->shell = sc_bounds_union(search->shell, part->bounds);
        } else if (near || sc_bounds_overlap(sc_bounds_grow(inner, -TOUCH), part->bounds)) {
            part->role = ROLE_FITTING;
        }
    }
}

static vec3s furthest_corner(const Search *search, vec3s direction)
{
    vec3s furthest = search->lamp;
    for (size_t i = 0; i < 3 * (size_t)search->count; i++) {
        const Face *face = &search->faces[i / 3];
        if (role_of(search, face->part) == ROLE_SHELL &&
            glms_vec3_dot(glms_vec3_sub(face->facet.corners[i % 3], furthest), direction) > 0)
            furthest = face->facet.corners[i % 3];
    }
    return furthest;
}

static bool touches_other(const Search *search, vec3s point)
{
    for (guint i = 0; i < search->count; i++) {
        const Face *face = &search->faces[i];
        if (role_of(search, face->part) == ROLE_NONE &&
            glms_vec3_distance(sc_facet_nearest(&face->facet, point), point) <= TOUCH)
            return true;
    }
    return false;
}

/* Whether the shell is one block of a wall or a floor: it then has a neighbour at each corner. */
static bool is_built_in(const Search *search)
{
    const ScBounds directions = {sc_vec3(-1, -1, -1), sc_vec3(1, 1, 1)};
    for (int i = 0; i < BOX_CORNERS; i++) {
        if (!touches_other(search, furthest_corner(search, sc_bounds_corner(directions, i))))
            return false;
    }
    return true;
}

static int compare_triangles(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

ScHousing *sc_housing_find(const ScRayScene *scene, vec3s lamp, const ScBounds *inside_out)
{
    if (inside_out == NULL && !may_be_closed_in(scene, lamp))
        return NULL;
    g_autoptr(GArray) faces = faces_near(scene, lamp);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));
    Search search = {lamp, (Face *)faces->data, faces->len, parts,
                     inside_out != NULL ? *inside_out : sc_bounds_empty()};
    find_parts(&search);
    if (inside_out == NULL && !find_shell(&search))
        return NULL;
    add_fittings(&search);
    if (is_built_in(&search))
        return NULL;
    ScHousing *housing = g_new(ScHousing, 1);
    *housing = (ScHousing){sc_bounds_grow(search.shell, TOUCH),
                           g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (guint i = 0; i < search.count; i++) {
        if (role_of(&search, search.faces[i].part) != ROLE_NONE)
            g_array_append_val(housing->triangles, search.faces[i].triangle);
    }
    g_array_sort(housing->triangles, compare_triangles);
    return housing;
}

ScHousing *sc_housing_of_everything(void)
{
    return g_memdup2(&(ScHousing){sc_bounds_empty()}, sizeof(ScHousing));
}

static bool lets_through(const ScRayHit *hit, gconstpointer data)
{
    const ScHousing *housing = data;
    return g_array_binary_search(housing->triangles, &hit->triangle, compare_triangles, NULL);
}

bool sc_housing_blocked(const ScHousing *housing, const ScRayScene *scene, ScRay ray, float reach)
{
    if (housing != NULL && housing->triangles == NULL)
        return false;
    return housing == NULL ? sc_ray_scene_blocked(scene, ray, reach)
                           : sc_ray_scene_blocked_except(scene, ray, reach, lets_through, housing);
}

guint sc_housing_blocked_bundle(const ScHousing *housing, const ScRayScene *scene,
                                const ScRay *rays, int count)
{
    if (housing != NULL && housing->triangles == NULL)
        return 0;
    return sc_ray_scene_blocked_bundle(scene, rays, count, 1, housing != NULL ? lets_through : NULL,
                                       housing);
}
