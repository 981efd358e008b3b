/* Shows where one link of the subject's records leads, and sets it from a list or by a click in the
 * viewport. */
#pragma once

#include "app/fields/subject.h"
#include "model/game/links.h"

#define SC_TYPE_LINK_CONTROL (sc_link_control_get_type())
G_DECLARE_FINAL_TYPE(ScLinkControl, sc_link_control, SC, LINK_CONTROL, GtkBox)

GtkWidget *sc_link_control_new(ScSubject *subject, const ScClassProperty *property);
/* The link's values, one for each record of the subject. */
void sc_link_control_show(ScLinkControl *control, const ScLinkIndex *index, const GPtrArray *texts);
