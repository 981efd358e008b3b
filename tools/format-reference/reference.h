/* The parts of the manual that are made from tables in the source. */
#pragma once

#include "model/level/record.h"

/* The JSON Schema of a level. */
char *schema_text(void);
/* Markdown: a table of keys for each kind of record. */
char *key_tables_text(void);
/* Markdown: a table for each group of shortcuts. */
char *shortcut_tables_text(void);

/* What both descriptions say of the `id` key. */
#define ID_HELP "Unique in its list; if missing or 0, the next free one"
