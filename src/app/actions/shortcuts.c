#include "app/actions/shortcuts.h"

#include "editor/tools/toolbox.h"

#include <glib/gi18n.h>

/* Each tool's own key goes under "Tools". */
static const ScShortcut fixed[] = {
    {N_("Files")},
    {N_("New level"), "<Control>n", "win.new"},
    {N_("Open"), "<Control>o", "win.open"},
    {N_("Import a scene"), "<Control>i", "win.import"},
    {N_("Reload from source"), "<Control>r", "win.reload"},
    {N_("Save"), "<Control>s", "win.save"},
    {N_("Save as"), "<Control><Shift>s", "win.save-as"},
    {N_("Export"), "<Control>e", "win.export"},
    {N_("Export again"), "F7", "win.export-again"},
    {N_("Quit"), "<Control>q", "win.quit"},
    {N_("Level")},
    {N_("Bake the lighting"), "<Control>b", "win.bake"},
    {N_("Add pieces"), "<Control>p", "win.add-pieces"},
    {N_("Add a folder of pieces"), "<Control><Shift>p", "win.add-folder"},
    {N_("Playing")},
    {N_("Play: walk, or start the chosen game"), "F5", "win.play"},
    {N_("The same from here"), "<Shift>F5", "win.play-here"},
    {N_("Stop the game"), "F8", "win.stop-playing"},
    {N_("Walking")},
    {N_("Walk from the player start"), "<Control>F5", "win.walk"},
    {N_("Walk from the pointer"), "<Control><Shift>F5", "win.walk-here"},
    {N_("Move; run with Shift"), "w a s d"},
    {N_("Turn the camera; or right drag"), "Left Right"},
    {N_("Jump"), "space"},
    {N_("Use a door"), "e"},
    {N_("Light attack, heavy attack, roll"), "f r q"},
    {N_("Camera")},
    {N_("Orbit"), .mouse = N_("Right drag, or Alt + drag")},
    {N_("Pan"), .mouse = N_("Middle drag, or Shift + right drag")},
    {N_("Look around"), .mouse = N_("Ctrl + right drag, or right drag while flying")},
    {N_("Zoom to the pointer"), .mouse = N_("Wheel")},
    {N_("Fly; faster with Shift"), "w a s d"},
    {N_("Fly down and up"), "q e"},
    {N_("Frame the selection"), "f", "win.frame-selection"},
    {N_("Frame everything"), "Home", "win.frame-all"},
    {N_("Look from the start"), "End", "win.look-from-start"},
    {N_("Top view, and back"), "t", "win.top-view"},
    {N_("Front view, and back"), "<Shift>t", "win.front-view"},
    {N_("Side view, and back"), "<Alt>t", "win.side-view"},
    {N_("One pane"), "<Alt>1", "win.panes(1)"},
    {N_("Two panes"), "<Alt>2", "win.panes(2)"},
    {N_("Four panes"), "<Alt>4", "win.panes(4)"},
    {N_("Tools")},
    {N_("Cancel the drag, leave the group, or select nothing"), "Escape", "win.escape"},
    {N_("Halve the grid"), "minus", "win.finer-grid"},
    {N_("Double the grid"), "plus equal", "win.coarser-grid"},
    {N_("Smaller paint radius or region brush"), "bracketleft", "win.smaller-radius"},
    {N_("Larger paint radius or region brush"), "bracketright", "win.larger-radius"},
    {N_("Editing")},
    {N_("Undo"), "<Control>z", "win.undo"},
    {N_("Redo"), "<Control><Shift>z <Control>y", "win.redo"},
    {N_("Cut"), "<Control>x", "win.cut"},
    {N_("Copy"), "<Control>c", "win.copy"},
    {N_("Paste at the pointer"), "<Control>v", "win.paste"},
    {N_("Duplicate"), "<Control>d", "win.duplicate"},
    {N_("Duplicate linked"), "<Alt>d", "win.duplicate-linked"},
    {N_("Repeat the last duplicate and move"), "<Control><Shift>d", "win.repeat-duplicate"},
    {N_("Drop to the ground"), "<Shift>End", "win.drop"},
    {N_("Group the selection"), "<Control>g", "win.group"},
    {N_("Ungroup"), "<Control><Shift>g", "win.ungroup"},
    {N_("Mirror east and west"), "<Shift>x", "win.mirror"},
    {N_("Mirror north and south"), "<Shift>z", "win.mirror-z"},
    {N_("Make brushes subtract, or add"), "<Shift>c", "win.subtract"},
    {N_("Hollow brushes"), "<Shift>k", "win.hollow"},
    {N_("Merge brushes"), "j", "win.merge-brushes"},
    {N_("Delete"), "Delete", "win.delete"},
    {N_("Rename"), "F2", "win.rename"},
    {N_("Quarter turn clockwise"), "r", "win.turn-clockwise"},
    {N_("Quarter turn anticlockwise"), "<Shift>r", "win.turn-anticlockwise"},
    {N_("Turn a zone’s facing clockwise"), "bracketright", "win.face-clockwise"},
    {N_("Turn a zone’s facing anticlockwise"), "bracketleft", "win.face-anticlockwise"},
    {N_("Nudge"), "Left Right Up Down"},
    {N_("Raise and lower; or the working height"), "Page_Up Page_Down"},
    {N_("Textures of Faces")},
    {N_("Move by a pixel; by 8 with Shift"), "Left Right Up Down"},
    {N_("Double and halve the size"), "Page_Up Page_Down"},
    {N_("Turn by a quarter, and by 15°"), "r bracketleft bracketright"},
    {N_("Flip across"), "y", "win.flip-texture-across"},
    {N_("Flip down"), "<Shift>y", "win.flip-texture-down"},
    {N_("Fit to the face"), "<Shift>u", "win.fit-texture"},
    {N_("Align to the face"), "<Alt>u", "win.align-texture"},
    {N_("Selection")},
    {N_("Select all"), "<Control>a", "win.select-all"},
    {N_("Select nothing"), "<Control><Shift>a", "win.select-none"},
    {N_("Invert the selection"), "<Control><Shift>i", "win.select-inverse"},
    {N_("Select all alike"), "<Shift>g", "win.select-alike"},
    {N_("Hide"), "h", "win.hide"},
    {N_("Isolate"), "i", "win.isolate"},
    {N_("Show all"), "<Shift>h", "win.show-all"},
    {N_("Lock"), "l", "win.lock"},
    {N_("Unlock all"), "<Shift>l", "win.unlock-all"},
    {N_("View")},
    {N_("Vertex colours only"), "<Shift>v", "win.colors-only"},
    {N_("The console’s look"), "F4", "win.console-look"},
    {N_("Fog preview"), "<Shift>f", "win.fog-preview"},
    {N_("Light objects"), "<Shift>o", "win.light-objects"},
    {N_("Solo the selected lights"), "<Alt>s", "win.solo-light"},
    {N_("Region overlay"), "<Shift>n", "win.region-overlay"},
    {N_("Markers of lights and zones"), "m", "win.markers"},
    {N_("Hit flash on the selection"), "x", "win.flash"},
    {N_("Pause animation"), "p", "win.paused"},
    {N_("Show paint"), "<Alt>p", "win.paint"},
    {N_("Show collision"), "<Alt>k", "win.collision"},
    {N_("Wireframe"), "z", "win.wireframe"},
    {N_("X-ray"), "<Alt>z", "win.x-ray"},
    {N_("Grid"), "g", "win.grid"},
    {N_("Height cut"), "<Alt>c", "win.height-cut"},
    {N_("Raise the height cut"), "<Alt>Page_Up", "win.raise-cut"},
    {N_("Lower the height cut"), "<Alt>Page_Down", "win.lower-cut"},
    {N_("Main menu"), "F10"},
    {N_("Keyboard shortcuts"), "<Control>question F1", "win.shortcuts"},
    {N_("Panels")},
    {N_("Palette"), "<Control>1", "win.focus-panel::palette"},
    {N_("Paint"), "<Control>2", "win.focus-panel::paint"},
    {N_("Outliner"), "<Control>3", "win.focus-panel::outliner"},
    {N_("History"), "<Control>4", "win.focus-panel::history"},
    {N_("Inspector"), "<Control>5", "win.focus-panel::inspector"},
    {N_("Lighting"), "<Control>6", "win.focus-panel::lighting"},
    {N_("Visibility"), "<Control>7", "win.focus-panel::visibility"},
    {N_("Layers"), "<Control>8", "win.focus-panel::layers"},
    {N_("Materials"), "<Control>9", "win.focus-panel::materials"},
    {N_("Console"), "<Control>0", "win.focus-panel::console"},
    {N_("Budget"), "<Control><Shift>b", "win.focus-panel::budget"},
    {N_("Zones"), "<Control>k", "win.focus-panel::zones"},
    {N_("Lights"), "<Control>l", "win.focus-panel::lights"},
    {N_("Level settings"), "<Control>comma", "win.focus-panel::level"},
    {N_("Problems"), "<Control><Shift>m", "win.focus-panel::problems"},
    {N_("Actor and effects"), "<Control>j", "win.focus-panel::effects"},
    {N_("The tool’s options"), "<Control>t", "win.focus-tool-options"},
    {N_("Back to the viewport"), "F6", "win.focus-viewport"},
    {N_("Left panels"), "F9", "win.reveal-start"},
    {N_("Right panels"), "<Control>F9", "win.reveal-end"},
};

const ScShortcut *sc_shortcuts(size_t *count)
{
    static GArray *all;
    if (all == NULL) {
        all = g_array_new(FALSE, FALSE, sizeof(ScShortcut));
        for (const ScShortcut *row = fixed; row < fixed + G_N_ELEMENTS(fixed); row++) {
            g_array_append_val(all, *row);
            for (size_t i = 0; g_str_equal(row->title, "Tools") && sc_tools[i] != NULL; i++) {
                const ScShortcut tool = {sc_tools[i]->name, sc_tools[i]->key,
                                         g_strconcat("win.tool::", sc_tools[i]->id, NULL)};
                g_array_append_val(all, tool);
            }
        }
    }
    *count = all->len;
    return (const ScShortcut *)all->data;
}

static void add_shortcut(GtkShortcutController *controller, const ScShortcut *row)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(row->action, &name, &target, NULL);
    g_auto(GStrv) keys = g_strsplit(row->keys, " ", -1);
    /* Menus show the key that was added last. */
    for (guint i = g_strv_length(keys); i-- > 0;) {
        GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i]),
                                                 gtk_named_action_new(name));
        gtk_shortcut_set_arguments(shortcut, target);
        gtk_shortcut_controller_add_shortcut(controller, shortcut);
    }
}

static gboolean is_in_empty_field(GtkWidget *window, GVariant *arguments, gpointer unused)
{
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(window));
    return GTK_IS_TEXT(focus) && gtk_text_get_text_length(GTK_TEXT(focus)) == 0;
}

static gboolean is_in_search_field(GtkWidget *window, GVariant *arguments, gpointer unused)
{
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(window));
    return focus != NULL && gtk_widget_get_ancestor(focus, GTK_TYPE_SEARCH_ENTRY) != NULL;
}

/* The keys do nothing further when `holds` is true. */
static void stop_keys(GtkWidget *window, GtkPropagationPhase phase, const char *keys,
                      GtkShortcutFunc holds)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(controller, phase);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys),
                         gtk_callback_action_new(holds, NULL, NULL)));
    gtk_widget_add_controller(window, controller);
}

void sc_shortcuts_install(GtkWidget *window)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_widget_add_controller(window, controller);
    size_t count = 0;
    const ScShortcut *shortcuts = sc_shortcuts(&count);
    for (size_t i = 0; i < count; i++) {
        if (shortcuts[i].action != NULL)
            add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), &shortcuts[i]);
    }
    /* A field passes these on when it has nothing to select or undo. Of a widget's controllers, the
     * one that was added last runs first. */
    stop_keys(window, GTK_PHASE_CAPTURE, "<Control>a", is_in_empty_field);
    stop_keys(window, GTK_PHASE_BUBBLE, "<Control>z|<Control><Shift>z|<Control>y",
              is_in_search_field);
}

void sc_shortcuts_show(GtkWindow *parent)
{
    size_t count = 0;
    const ScShortcut *shortcuts = sc_shortcuts(&count);
    sc_shortcuts_window_show(parent, shortcuts, count);
}
