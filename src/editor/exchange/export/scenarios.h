/* The scenarios and light probes of an export. */
#pragma once

#include "editor/threads/progress.h"
#include "model/file/json.h"
#include "model/game/probes.h"

typedef struct {
    /* What is exported: the level in the chosen scenario. Its scenario records stand for the others
     * that it carries, whose light follows each tile's own frames as one more frame each. */
    ScLevel *level;
    ScLevel *whole;   /* with those scenarios baked */
    GArray *ids;      /* ScId: the chosen scenario, and then those others */
    ScProbes *probes; /* NULL unless they were baked */
} ScExportScenarios;

/* Bakes the scenarios that have never been baked. */
ScExportScenarios *sc_export_scenarios_new(const ScLevel *whole, ScId chosen, bool with_others,
                                           ScProgress *progress, GError **error);
void sc_export_scenarios_free(ScExportScenarios *scenarios);
/* Does nothing unless the level uses probes. */
bool sc_export_scenarios_bake_probes(ScExportScenarios *scenarios, ScProgress *progress,
                                     GError **error);
/* Takes the frames of the other scenarios off its level's tiles again. */
void sc_export_scenarios_drop_others(const ScExportScenarios *scenarios);
/* Adds "scenarios" and "probes", if the level has them. */
void sc_export_scenarios_describe(const ScExportScenarios *scenarios, json_object *metadata);

/* The glTF attribute for one of `frame_count` frames, of which the last `others` are scenarios. */
char *sc_light_attribute_name(guint frame, guint frame_count, guint others);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScExportScenarios, sc_export_scenarios_free)
