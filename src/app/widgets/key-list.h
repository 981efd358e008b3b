/* The keys of some of a level's records as a list model. Items are made only when a view asks. */
#pragma once

#include "editor/document/selection.h"

#include <gtk/gtk.h>

#define SC_TYPE_KEY_LIST (sc_key_list_get_type())
G_DECLARE_FINAL_TYPE(ScKeyList, sc_key_list, SC, KEY_LIST, GObject)

/* Also a GtkSelectionModel, which shows and changes `selection`. */
ScKeyList *sc_key_list_new(ScSelection *selection);

/* A search as sc_search_matches() takes it. */
GStrv sc_search_words(const char *search);
/* Whether the record's title contains every word, in any case. */
bool sc_search_matches(const ScLevel *level, const ScRecord *record, const char *const *words);

/* Lists these keys (ScKey) in their order, and takes over the array. Rows that stay keep their
 * place in the view. */
void sc_key_list_take(ScKeyList *list, GArray *keys);
/* GTK_INVALID_LIST_POSITION for a key that is not listed. */
guint sc_key_list_find(const ScKeyList *list, ScKey key);
ScKey sc_key_list_key(const ScKeyList *list, guint position);
/* The key of a bound item of a view. */
ScKey sc_list_item_key(GtkListItem *item);
