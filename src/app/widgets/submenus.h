/* When a submenu closes, GTK 4.8 takes the pointer's place in it for a place in the window. For the
 * first item that lies on the menu bar, which then opens another menu. */
#pragma once

/* From now on, the bar's other menus ignore the pointer while a submenu is open. */
void sc_submenus_shield_menu_bar(void);
