/* Asks for the scale of a kit, and shows one of its pieces beside the actor. The response that goes
 * on is "add". */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/exchange/kit.h"

#define SC_TYPE_KIT_DIALOG (sc_kit_dialog_get_type())
G_DECLARE_FINAL_TYPE(ScKitDialog, sc_kit_dialog, SC, KIT_DIALOG, AdwMessageDialog)

/* `kit` was read at a scale of 1. */
ScKitDialog *sc_ask_for_kit_scale(ScWorkspace *workspace, const ScKit *kit, float proposed);
float sc_kit_dialog_scale(const ScKitDialog *dialog);
