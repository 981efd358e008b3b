/* Shows what a scene holds, and asks how to import it. The response that goes on is "import". */
#pragma once

#include "editor/exchange/import.h"

#include <adwaita.h>

typedef struct {
    ScImportOptions options;
    bool add; /* to the open level */
    bool bake;
} ScImportChoices;

#define SC_TYPE_IMPORT_DIALOG (sc_import_dialog_get_type())
G_DECLARE_FINAL_TYPE(ScImportDialog, sc_import_dialog, SC, IMPORT_DIALOG, AdwMessageDialog)

/* `import` is what `choices` gave. `level_cell_size` is that of the open level, which a scene that
 * is added to it has to share. `again` is for choices that the user made and that brought new
 * warnings. */
ScImportDialog *sc_import_dialog_new(GtkWindow *parent, const char *path, const ScImport *import,
                                     const ScImportChoices *choices, float level_cell_size,
                                     bool again);
/* Its texts belong to the dialog. */
ScImportChoices sc_import_dialog_choices(const ScImportDialog *dialog);
