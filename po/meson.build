# Reading the list makes Meson configure again when a language is added.
import('fs').read('LINGUAS')

# scripts/translations writes the POTFILES list that the sconce-pot and sconce-update-po targets read.
import('i18n').gettext(meson.project_name(), preset: 'glib')
