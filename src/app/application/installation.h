/* Where the files that come with the program are. They are found from the program's own place, so
 * it runs from the build folder, and an installed tree can be moved. */
#pragma once

char *sc_installation_locale_folder(void);
/* `name` is that of a file in data/examples, without its extension. */
char *sc_installation_level(const char *name);
/* What Play's presets start: a folder for each example game. */
char *sc_installation_examples_folder(void);
