/* Names come from files, and must not be able to send commands to a terminal or to forge a line. */
#pragma once

/* Valid UTF-8, with U+FFFD for each control character and each change of writing direction. */
char *sc_printable(const char *text);
/* From now on each g_printerr() prints one such line. */
void sc_print_messages_safely(void);
