/* What passes between sc_import() and its child.
 *
 * The child's arguments follow SC_IMPORT_WORKER_COMMAND. Its standard input is a pipe that is never
 * written to, whose closing tells it that the parent is gone. On its standard output it writes
 * lines: one letter, and then text escaped as by g_strescape(). */
#pragma once

/* A character's GVariant. Matrices, joints, keyframes and weights are the bytes of their structs.
 *   bones  name, parent, ScJoint
 *   clips  name, length, and tracks: bone, ScChannel, ScKeyframes
 *   parts  mesh id, bone, mat4s placement, ScSkinWeights (none if rigid) */
#define SC_RIG_BONES "a(siay)"
#define SC_RIG_TRACKS "a(iuay)"
#define SC_RIG_CLIPS "a(sd" SC_RIG_TRACKS ")"
#define SC_RIG_PARTS "a(uiayay)"
#define SC_RIG_TYPE "(" SC_RIG_BONES SC_RIG_CLIPS SC_RIG_PARTS ")"

typedef enum {
    SC_WORKER_PATH = 2, /* the index in argv */
    SC_WORKER_CELL_SIZE,
    SC_WORKER_MAX_EDGE,
    SC_WORKER_TEXTURES,     /* empty for none */
    SC_WORKER_AS_PIECE,     /* empty for no */
    SC_WORKER_AS_CHARACTER, /* likewise */
    SC_WORKER_EDITABLE,     /* likewise */
    SC_WORKER_COLOR_LAYER,  /* empty for the first */
    SC_WORKER_ALLOWED,      /* and on to the end: any number of paths */
} ScWorkerArgument;

typedef enum {
    SC_LINE_PROGRESS = 'p', /* a number from 0 to 1 */
    SC_LINE_WARNING = 'w',
    SC_LINE_DIGEST = 'd',  /* of a warning; they come in the same order */
    SC_LINE_REFUSED = 'f', /* a path, byte for byte */
    SC_LINE_COLOR_LAYER = 'c',
    SC_LINE_WIDTH = 's', /* a number, in the source's units */
    SC_LINE_CELL_SIZE = 'z',
    SC_LINE_LIT = 'b',   /* no text: the colours hold baked light */
    SC_LINE_RIG = 'r',   /* a serialised SC_RIG_TYPE in base64 */
    SC_LINE_ERROR = 'e', /* an ScErrorCode as one digit, and the message; the last line */
    SC_LINE_LEVEL = 'l', /* the size in bytes of the level's JSON, which follows; the last line */
} ScWorkerLine;
