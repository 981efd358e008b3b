/* Writes the starter set to the path that it is given. */
#include "editor/files/level-file.h"
#include "starter-set.h"

#include <stdlib.h>

#define EXIT_USAGE 2

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        g_printerr("Usage: make-starter-set OUT.sconce\n");
        return EXIT_USAGE;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) level = starter_set_new(&error);
    if (level == NULL || !sc_level_save(level, argv[1], &error)) {
        g_printerr("make-starter-set: %s\n", error->message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
