/* The options of `sconce render` that concern a console. */
#pragma once

#include "model/console/look.h"
#include "model/console/texture-fit.h"
#include "model/game/culling.h"

typedef struct {
    char *platform_text, *traits_text;
    gboolean video_memory;
    ScPlatform platform;
    ScTraits traits;   /* if `traits_text` names them */
    ScTextureFit *fit; /* NULL unless the picture needs one */
} ScConsoleRequest;

void sc_console_request_clear(ScConsoleRequest *request);
bool sc_console_request_parse(ScConsoleRequest *request, GError **error);
/* Comes before the two below. */
bool sc_console_request_fit(ScConsoleRequest *request, const ScLevel *level, GError **error);
ScLook sc_console_request_look(const ScConsoleRequest *request, const ScLevel *level);
/* What the console is given, in the regions that are `drawn`. Call it after the fit. */
ScLevel *sc_console_request_geometry(const ScConsoleRequest *request, const ScLevel *whole,
                                     ScId scenario, ScRegionSet drawn, GError **error);
bool sc_console_request_write_memory(const ScConsoleRequest *request, const char *level_path,
                                     const char *output, GError **error);
