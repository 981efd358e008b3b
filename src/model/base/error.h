/* The errors that bad input raises. Bugs are assertions instead. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SC_ERROR (sc_error_quark())

typedef enum {
    SC_ERROR_INVALID,     /* a wrong value or a damaged file */
    SC_ERROR_UNSUPPORTED, /* well formed, but beyond this version */
    SC_ERROR_FAILED,      /* a library, the graphics driver or a child process gave up */
} ScErrorCode;

GQuark sc_error_quark(void);

/* Sets `error` and yields false, so that a check reads `return sc_fail(...)`. */
#define sc_fail(error, code, ...) (g_set_error((error), SC_ERROR, (code), __VA_ARGS__), false)
