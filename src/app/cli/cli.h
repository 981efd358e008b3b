/* The subcommands. They need no display, and call the same functions as the window. */
#pragma once

#include "app/cli/command.h"

/* Runs a subcommand, `--help` or `--version`, or refuses wrong usage, and returns true. Returns
 * false when the arguments are for the window: none, or one file. */
bool sc_cli_run(int argc, char **argv, ScExit *status);
