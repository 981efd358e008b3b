/* What a level has more of than a console can take. */
#include "editor/problems/problems-private.h"

#include "editor/budget/budget.h"

#include <glib/gi18n.h>

static void offer_fit(ScProblem *problem)
{
    problem->fix_label = _("Fit to Budget…");
}

static void find_triangles(const ScBudget *budget, ScProblemSearch *search)
{
    if (sc_budget_triangles_fit(budget))
        return;
    ScProblem *problem =
        sc_report(search, NULL, _("One view in 20 has %'u triangles or more; the limit is %'d"),
                  budget->views.p95, budget->limits.triangles);
    const vec3s eye = sc_budget_worst_view(budget).origin;
    problem->place = (ScBounds){eye, eye};
    offer_fit(problem);
}

const ScProblemRule sc_rule_budget_triangles = {"budget-triangles", SC_SEVERITY_WARNING,
                                                .find_in_budget = find_triangles};

static void find_textures(const ScBudget *budget, ScProblemSearch *search)
{
    const ScTextureFit *fit = budget->textures;
    if (fit->bytes > fit->limit)
        offer_fit(sc_report(search, NULL, _("The textures take %'zu KiB; the limit is %'zu KiB"),
                            sc_kib(fit->bytes), sc_kib(fit->limit)));
    else if (!fit->fits)
        offer_fit(
            sc_report(search, NULL, _("The textures cannot be packed into the video memory")));
}

const ScProblemRule sc_rule_budget_textures = {"budget-textures", SC_SEVERITY_WARNING,
                                               .find_in_budget = find_textures};

static void find_meshes(const ScBudget *budget, ScProblemSearch *search)
{
    if (!sc_budget_meshes_fit(budget))
        offer_fit(sc_report(search, NULL, _("The meshes take %'zu KiB; the limit is %'zu KiB"),
                            sc_kib(budget->mesh_bytes), sc_kib(budget->limits.mesh_bytes)));
}

const ScProblemRule sc_rule_budget_meshes = {"budget-meshes", SC_SEVERITY_WARNING,
                                             .find_in_budget = find_meshes};

static void find_refusal(const ScBudget *budget, ScProblemSearch *search)
{
    if (budget->refusal != NULL)
        sc_report(search, NULL, _("It cannot be exported: %s"), budget->refusal->message);
}

const ScProblemRule sc_rule_budget_refused = {"budget-refused", SC_SEVERITY_WARNING,
                                              .find_in_budget = find_refusal};
