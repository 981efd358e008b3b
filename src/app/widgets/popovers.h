/* Works around two faults of GTK 4.8's popovers. */
#pragma once

/* For every popover from now on. */
void sc_popovers_install_workarounds(void);
