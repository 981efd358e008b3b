#include "model/geometry/triangle-tree.h"

#define LEAF_SIZE 4
/* Below this depth nodes are only halved, which bounds the depth for any mesh. */
#define MAX_SORTED_DEPTH 48
/* Triangles are sorted by normal while those differ by more than this on an axis, and then by
 * place. So a search skips whole sides that face away. */
#define MAX_NORMAL_SPREAD 0.9F

typedef struct {
    vec3s middle, normal;
    guint triangle;
} Item;

typedef struct {
    ScBounds places, normals;
    guint first, end; /* its items */
    guint children;   /* the first of two nodes; 0 for a leaf */
    guint depth;
} Node;

struct ScTriangleTree {
    const ScMeshData *mesh;
    Item *items;
    GArray *nodes; /* Node; empty if there are no items */
};

static Node *node_at(const ScTriangleTree *tree, guint index)
{
    return &g_array_index(tree->nodes, Node, index);
}

static int longest_axis(ScBounds bounds)
{
    const vec3s size = sc_bounds_size(bounds);
    const int axis = size.x >= size.y ? 0 : 1;
    return size.z > size.raw[axis] ? 2 : axis;
}

/* Sorts the node's items into two runs, and returns the start of the second. */
static guint partition(Item *items, const Node *node)
{
    ScBounds middles = {items[node->first].middle, items[node->first].middle};
    ScBounds normals = {items[node->first].normal, items[node->first].normal};
    for (guint i = node->first; i < node->end; i++) {
        middles = sc_bounds_add(middles, items[i].middle);
        normals = sc_bounds_add(normals, items[i].normal);
    }
    const bool by_normal = glms_vec3_max(sc_bounds_size(normals)) > MAX_NORMAL_SPREAD;
    const int axis = longest_axis(by_normal ? normals : middles);
    const float split = sc_bounds_center(by_normal ? normals : middles).raw[axis];
    guint second = node->first;
    for (guint i = node->first; node->depth < MAX_SORTED_DEPTH && i < node->end; i++) {
        const Item item = items[i];
        if ((by_normal ? item.normal : item.middle).raw[axis] < split) {
            items[i] = items[second];
            items[second++] = item;
        }
    }
    return second > node->first && second < node->end ? second
                                                      : node->first + (node->end - node->first) / 2;
}

/* Those of its children must be known. */
static void find_bounds(const ScTriangleTree *tree, Node *node)
{
    if (node->children != 0) {
        const Node *children = node_at(tree, node->children);
        node->places = sc_bounds_union(children[0].places, children[1].places);
        node->normals = sc_bounds_union(children[0].normals, children[1].normals);
        return;
    }
    node->places = node->normals = sc_bounds_empty();
    for (guint i = node->first; i < node->end; i++) {
        const ScFacet facet = sc_mesh_own_facet(tree->mesh, tree->items[i].triangle);
        for (int corner = 0; corner < 3; corner++)
            node->places = sc_bounds_add(node->places, facet.corners[corner]);
        node->normals = sc_bounds_add(node->normals, tree->items[i].normal);
    }
}

ScTriangleTree *sc_triangle_tree_new(const ScMeshData *mesh)
{
    ScTriangleTree *tree = g_new(ScTriangleTree, 1);
    *tree = (ScTriangleTree){mesh, g_new(Item, mesh->triangle_count),
                             g_array_new(FALSE, FALSE, sizeof(Node))};
    guint count = 0;
    for (guint i = 0; i < mesh->triangle_count; i++) {
        const ScFacet facet = sc_mesh_own_facet(mesh, i);
        const vec3s across = sc_facet_cross(&facet);
        const float length = glms_vec3_norm(across);
        if (isnormal(length))
            tree->items[count++] = (Item){sc_bounds_center(sc_facet_bounds(&facet)),
                                          glms_vec3_divs(across, length), i};
    }
    g_array_append_vals(tree->nodes, &(Node){.end = count}, count > 0);
    for (guint i = 0; i < tree->nodes->len; i++) {
        const Node node = *node_at(tree, i);
        if (node.end - node.first <= LEAF_SIZE)
            continue;
        const guint second = partition(tree->items, &node);
        const Node children[] = {{.first = node.first, .end = second, .depth = node.depth + 1},
                                 {.first = second, .end = node.end, .depth = node.depth + 1}};
        node_at(tree, i)->children = tree->nodes->len;
        g_array_append_vals(tree->nodes, children, 2);
    }
    for (guint i = tree->nodes->len; i-- > 0;)
        find_bounds(tree, node_at(tree, i));
    return tree;
}

void sc_triangle_tree_free(ScTriangleTree *tree)
{
    g_free(tree->items);
    g_array_unref(tree->nodes);
    g_free(tree);
}

typedef struct {
    vec3s point, normal;
    float min_facing;
} Query;

static float cost_of(const Query *query, vec3s nearest, float facing)
{
    return facing >= query->min_facing
               ? glms_vec3_distance(nearest, query->point) * (2 - MIN(facing, 1))
               : INFINITY;
}

typedef struct {
    const Node *node;
    float min_cost;
} Visit;

static Visit visit_of(const Node *node, const Query *query)
{
    const vec3s nearest =
        glms_vec3_minv(glms_vec3_maxv(query->point, node->places.min), node->places.max);
    const vec3s maximum = glms_vec3_maxv(glms_vec3_mul(query->normal, node->normals.min),
                                         glms_vec3_mul(query->normal, node->normals.max));
    return (Visit){node, cost_of(query, nearest, glms_vec3_hadd(maximum))};
}

static void search_leaf(const ScTriangleTree *tree, const Node *leaf, const Query *query,
                        ScNearestTriangle *best)
{
    for (const Item *item = tree->items + leaf->first; item < tree->items + leaf->end; item++) {
        const ScFacet facet = sc_mesh_own_facet(tree->mesh, item->triangle);
        const float cost = cost_of(query, sc_facet_nearest(&facet, query->point),
                                   glms_vec3_dot(item->normal, query->normal));
        if (cost < best->cost)
            *best = (ScNearestTriangle){item->triangle, cost};
    }
}

ScNearestTriangle sc_triangle_tree_nearest(const ScTriangleTree *tree, vec3s point, vec3s normal,
                                           float min_facing)
{
    const Query query = {point, normal, min_facing};
    ScNearestTriangle best = {0, INFINITY};
    /* Halving adds a level for each bit of the count at the most. */
    Visit stack[MAX_SORTED_DEPTH + CHAR_BIT * sizeof(guint) + 1];
    size_t size = 0;
    if (tree->nodes->len > 0)
        stack[size++] = visit_of(node_at(tree, 0), &query);
    while (size > 0) {
        const Visit visit = stack[--size];
        if (visit.min_cost >= best.cost)
            continue;
        if (visit.node->children == 0) {
            search_leaf(tree, visit.node, &query, &best);
            continue;
        }
        const Visit first = visit_of(node_at(tree, visit.node->children), &query);
        const Visit second = visit_of(node_at(tree, visit.node->children + 1), &query);
        const bool first_is_nearer = first.min_cost <= second.min_cost;
        stack[size++] = first_is_nearer ? second : first;
        stack[size++] = first_is_nearer ? first : second;
    }
    return best;
}
