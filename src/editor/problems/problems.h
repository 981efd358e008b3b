/* What is wrong with a level, and the edits that put it right. */
#pragma once

#include "editor/document/edit.h"

/* The worst first. */
typedef enum {
    SC_SEVERITY_ERROR,
    SC_SEVERITY_WARNING,
    SC_SEVERITY_INFO,
    SC_SEVERITY_COUNT,
} ScSeverity;

typedef struct ScBudget ScBudget; /* in editor/budget/budget.h */
typedef struct ScProblem ScProblem;
typedef struct ScProblemSearch ScProblemSearch;

/* One kind of problem. */
typedef struct {
    const char *code;
    ScSeverity severity;
    /* Calls sc_report() for each. It only reads the level, perhaps in another thread. */
    void (*find)(const ScLevel *level, ScProblemSearch *search);
    /* Gets a problem that the edit's level has now. NULL if no edit fixes it. */
    void (*fix)(ScEdit *edit, const ScProblem *problem);
    bool fixed_by_bake;        /* instead of `fix`: that takes long, so the caller runs it */
    bool fixed_by_subdividing; /* likewise, by sc_subdivide() of the causes */
    bool fixed_by_refresh;     /* likewise, by sc_visibility_refresh() */
    /* In place of `find`, for what only a budget shows. Its fix, if any, is Fit to Budget. */
    void (*find_in_budget)(const ScBudget *budget, ScProblemSearch *search);
} ScProblemRule;

/* Holds keys and no records, so it may outlive the level in which it was found. */
struct ScProblem {
    const ScProblemRule *rule;
    char *message;         /* translated, like the label */
    const char *fix_label; /* NULL when there is no obvious fix */
    GArray *causes;        /* ScKey */
    int region;            /* the one that it is about, or SC_NO_REGION */
    ScBounds place;        /* what to look at; empty if that is just the causes */
};

/* The problems (ScProblem) that are at least as bad as `mildest`, the worst first. */
GPtrArray *sc_problems_find(const ScLevel *level, ScSeverity mildest);
/* Those that the other leaves out, since a budget takes long to work out. */
GPtrArray *sc_problems_find_in_budget(const ScBudget *budget);
guint sc_problems_count(const GPtrArray *problems, ScSeverity severity);
/* "error", "warning" or "info", in any language. */
const char *sc_severity_word(ScSeverity severity);

/* What to select (ScKey): the causes that `level` still has, or else what is in the region. */
GArray *sc_problem_selection(const ScProblem *problem, const ScLevel *level);
/* What to frame; empty when the problem is nowhere in particular. */
ScBounds sc_problem_bounds(const ScProblem *problem, const ScLevel *level);

/* Adds the rule's fix to the edit. The level may have changed since the problem was found: if it is
 * gone, the edit stays as it is. */
void sc_edit_fix_problem(ScEdit *edit, const ScProblem *problem);
