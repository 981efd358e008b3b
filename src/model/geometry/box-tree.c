#include "model/geometry/box-tree.h"

#define LEAF_SIZE 8

typedef struct {
    ScBounds box;
    guint number;
} Item;

typedef struct {
    ScBounds box;
    guint first, end; /* its items */
    guint children;   /* the first of two nodes; 0 until it is split */
} Node;

struct ScBoxTree {
    GArray *items; /* Item */
    GArray *nodes; /* Node; empty until the first search */
    size_t effort;
};

ScBoxTree *sc_box_tree_new(void)
{
    ScBoxTree *tree = g_new(ScBoxTree, 1);
    *tree = (ScBoxTree){g_array_new(FALSE, FALSE, sizeof(Item)),
                        g_array_new(FALSE, FALSE, sizeof(Node))};
    return tree;
}

void sc_box_tree_free(ScBoxTree *tree)
{
    g_array_unref(tree->items);
    g_array_unref(tree->nodes);
    g_free(tree);
}

void sc_box_tree_add(ScBoxTree *tree, ScBounds box)
{
    const Item item = {box, tree->items->len};
    g_array_append_val(tree->items, item);
    g_array_set_size(tree->nodes, 0);
}

static Item *item_at(const ScBoxTree *tree, guint index)
{
    return &g_array_index(tree->items, Item, index);
}

static void add_node(ScBoxTree *tree, guint first, guint end)
{
    Node node = {sc_bounds_empty(), first, end};
    for (guint i = first; i < end; i++)
        node.box = sc_bounds_union(node.box, item_at(tree, i)->box);
    g_array_append_val(tree->nodes, node);
}

/* Sorts the node's items to either side of the middle of their centres, along the axis on which
 * those lie furthest apart. Returns the first of the far side. */
static guint partition(ScBoxTree *tree, Node node)
{
    ScBounds centres = sc_bounds_empty();
    for (guint i = node.first; i < node.end; i++)
        centres = sc_bounds_add(centres, sc_bounds_center(item_at(tree, i)->box));
    const vec3s size = sc_bounds_size(centres);
    int axis = size.x >= size.y ? 0 : 1;
    axis = size.z > size.raw[axis] ? 2 : axis;
    const float middle = sc_bounds_center(centres).raw[axis];
    guint far = node.first;
    for (guint i = node.first; i < node.end; i++) {
        const Item item = *item_at(tree, i);
        if (sc_bounds_center(item.box).raw[axis] < middle) {
            *item_at(tree, i) = *item_at(tree, far);
            *item_at(tree, far++) = item;
        }
    }
    /* Boxes with one centre cannot be told apart, and are just halved. */
    return far > node.first && far < node.end ? far : node.first + (node.end - node.first) / 2;
}

static guint children_of(ScBoxTree *tree, guint index)
{
    const Node node = g_array_index(tree->nodes, Node, index);
    if (node.children != 0)
        return node.children;
    const guint children = tree->nodes->len;
    const guint far = partition(tree, node);
    add_node(tree, node.first, far);
    add_node(tree, far, node.end);
    g_array_index(tree->nodes, Node, index).children = children;
    return children;
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    const guint first = *(const guint *)a;
    const guint second = *(const guint *)b;
    return (first > second) - (first < second);
}

GArray *sc_box_tree_find(ScBoxTree *tree, ScBounds bounds)
{
    if (tree->nodes->len == 0)
        add_node(tree, 0, tree->items->len);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) queue = g_array_new(FALSE, TRUE, sizeof(guint));
    g_array_set_size(queue, 1);
    for (guint next = 0; next < queue->len; next++) {
        const guint index = g_array_index(queue, guint, next);
        const Node node = g_array_index(tree->nodes, Node, index);
        if (!sc_bounds_overlap(node.box, bounds))
            continue;
        if (node.end - node.first > LEAF_SIZE) {
            const guint first = children_of(tree, index);
            g_array_append_vals(queue, (guint[]){first, first + 1}, 2);
            continue;
        }
        for (guint i = node.first; i < node.end; i++) {
            if (sc_bounds_overlap(item_at(tree, i)->box, bounds))
                g_array_append_val(found, item_at(tree, i)->number);
        }
        tree->effort += node.end - node.first;
    }
    tree->effort += queue->len;
    g_array_sort(found, compare_numbers);
    return found;
}

size_t sc_box_tree_effort(const ScBoxTree *tree)
{
    return tree->effort;
}
