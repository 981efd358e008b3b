/* While a popover is open, GTK 4.8 shows the tooltips of the window behind it. It places them as if
 * they were the popover's, and with a critical warning when that is off the screen. */
#pragma once

/* From now on, the widgets outside an open popover have no tooltips. */
void sc_tooltips_yield_to_popovers(void);
