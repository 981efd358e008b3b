#include "app/application/application.h"
#include "app/application/installation.h"
#include "app/cli/cli.h"
#include "app/cli/printable.h"
#include "config.h"
#include "editor/exchange/import.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

static void set_up_language(void)
{
    setlocale(LC_ALL, "");
    /* In the plain C locale GLib would refuse accented arguments and print "?" for them. */
    if (!g_get_charset(NULL) && g_str_equal(setlocale(LC_CTYPE, NULL), "C"))
        setlocale(LC_CTYPE, "C.UTF-8");
    g_autofree char *folder = sc_installation_locale_folder();
    bindtextdomain(SC_GETTEXT_DOMAIN, folder);
    bind_textdomain_codeset(SC_GETTEXT_DOMAIN, "UTF-8");
    textdomain(SC_GETTEXT_DOMAIN);
}

int main(int argc, char **argv)
{
    set_up_language();
    sc_print_messages_safely();
    /* Passing a file size limit is then a failed write with a message, and not the end. */
    signal(SIGXFSZ, SIG_IGN);
    sc_import_run_worker_if_asked(argc, argv);

    ScExit status = SC_EXIT_OK;
    if (sc_cli_run(argc, argv, &status))
        return status;
    return sc_application_run(argv[1]);
}
