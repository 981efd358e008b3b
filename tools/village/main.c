/* Writes the example level to the path that it is given. */
#include "editor/files/level-file.h"
#include "village.h"

#include <stdlib.h>

#define EXIT_USAGE 2

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        g_printerr("Usage: make-village OUT.sconce\n");
        return EXIT_USAGE;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) level = village_new(&error);
    if (level == NULL || !village_add_regions(level, &error) ||
        !sc_level_save(level, argv[1], &error)) {
        g_printerr("make-village: %s\n", error->message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
