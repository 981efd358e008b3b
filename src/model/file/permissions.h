/* Who may use a file: its owner, group, mode and extended attributes, access lists among them. */
#pragma once

/* Gives the open `file`, which is new and private, those of the file at `original`, as far as the
 * user may. Nobody but the user gains access by what cannot be kept. */
void sc_permissions_copy(const char *original, int file);
