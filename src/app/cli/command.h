/* What the subcommands share. Results go to stdout; messages and progress go to stderr. */
#pragma once

#include "model/file/json.h"
#include "model/level/level.h"

typedef enum {
    SC_EXIT_OK = 0,
    SC_EXIT_BAD_INPUT = 1,
    SC_EXIT_USAGE = 2,
} ScExit;

typedef struct ScCommand ScCommand;

struct ScCommand {
    const char *name;
    const char *operands; /* untranslated, like the summary */
    const char *summary;
    /* argv[0] is the command's name. */
    ScExit (*run)(const ScCommand *command, int argc, char **argv);
};

ScExit sc_command_bake(const ScCommand *command, int argc, char **argv);
ScExit sc_command_budget(const ScCommand *command, int argc, char **argv);
ScExit sc_command_check(const ScCommand *command, int argc, char **argv);
ScExit sc_command_classes(const ScCommand *command, int argc, char **argv);
ScExit sc_command_export(const ScCommand *command, int argc, char **argv);
ScExit sc_command_import(const ScCommand *command, int argc, char **argv);
ScExit sc_command_info(const ScCommand *command, int argc, char **argv);
ScExit sc_command_reload(const ScCommand *command, int argc, char **argv);
ScExit sc_command_render(const ScCommand *command, int argc, char **argv);
ScExit sc_command_vis(const ScCommand *command, int argc, char **argv);

/* Parses the options and returns the one file operand. On wrong usage, says so and returns NULL. */
char *sc_command_parse(const ScCommand *command, const GOptionEntry *options, int argc,
                       char **argv);
/* Each prints its message and returns the exit status that goes with it. `command` may be NULL. */
ScExit sc_command_misused(const ScCommand *command, const char *format, ...) G_GNUC_PRINTF(2, 3);
ScExit sc_command_failed(const GError *error);

/* Runs a command of the form `LEVEL [--json]`: `answer` prints, and gives the exit status. */
ScExit sc_command_query(const ScCommand *command, int argc, char **argv,
                        ScExit (*answer)(const ScLevel *level, bool as_json));

/* The one that --scenario names in the level from `path`; SC_NO_ID if `name` is NULL. */
bool sc_command_find_scenario(const ScLevel *level, const char *path, const char *name, ScId *id,
                              GError **error);

/* Reads exactly `count` finite numbers between `separator`s, with a decimal point in any locale. */
bool sc_command_numbers(const char *text, char separator, int count, double *numbers);
/* In place. `paths` may be NULL. */
void sc_command_make_absolute(GStrv paths);
/* Says how to let an import read files that it was refused. */
void sc_command_suggest_allow(char *const *refused, guint count);
bool sc_command_check_threads(int threads, GError **error);
/* Keeps a slip from writing a level over a scene. `output` may be NULL. */
bool sc_command_check_level_name(const char *output, GError **error);
/* JSON is for programs, so even the messages in it are the same everywhere. */
void sc_command_use_c_locale(void);
void sc_command_print_json(json_object *object);
