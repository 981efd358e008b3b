# Reading the list makes Meson configure again when a language is added.
import('fs').read('LINGUAS')

# Only the compiled catalogues are of use here: scripts/translations keeps the files up to date.
catalogues = i18n.gettext(meson.project_name())[0]
