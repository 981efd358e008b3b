/* Runs the built `sconce` as a user would. Meson names it in the SCONCE variable. */
#pragma once

#include "model/file/json.h"
#include "support/support.h"

typedef struct {
    int status;
    char *out, *err;
} Outcome;

/* `arguments` is the rest of a shell command, which runs in the scratch folder with no display. */
Outcome run_program(const char *arguments);
/* The same, where the program dies if it takes more than some hundred megabytes. */
Outcome run_program_in_little_memory(const char *arguments);
/* For a test that can be made to run longer. */
int number_from_environment(const char *variable, int usual);
void outcome_clear(Outcome *outcome);
/* Standard output, which must be one JSON object and nothing else. */
json_object *outcome_json(const Outcome *outcome);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

#define assert_status(outcome, wanted)                                                             \
    ck_assert_msg((outcome).status == (wanted), "exit status %d: %.2000s", (outcome).status,       \
                  (outcome).err)
