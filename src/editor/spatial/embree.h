/* Hides the differences between Embree 3 and 4. Only for the ray scene's own files. */
#pragma once

#include "config.h"

#include <stdbool.h>

#if SC_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>

#define SC_QUERY_FILTERS RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS

/* How to trace. A filter is handed the address of `context`, which is thus that of the whole. */
typedef struct {
    struct RTCRayQueryContext context;
    struct RTCIntersectArguments nearest;
    struct RTCOccludedArguments any;
} ScEmbreeQuery;

static inline void sc_embree_query_init(ScEmbreeQuery *query, bool coherent,
                                        RTCFilterFunctionN filter)
{
    rtcInitRayQueryContext(&query->context);
    rtcInitIntersectArguments(&query->nearest);
    rtcInitOccludedArguments(&query->any);
    query->nearest.context = query->any.context = &query->context;
    query->nearest.filter = query->any.filter = filter;
    query->nearest.flags = query->any.flags =
        (coherent ? RTC_RAY_QUERY_FLAG_COHERENT : 0) |
        (filter != NULL ? RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER : 0);
}

#define SC_NEAREST(query, rays) (rays), &(query)->nearest
#define SC_ANY(query, rays) (rays), &(query)->any

#else
#include <embree3/rtcore.h>

#define SC_QUERY_FILTERS RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION

typedef struct {
    struct RTCIntersectContext context;
} ScEmbreeQuery;

static inline void sc_embree_query_init(ScEmbreeQuery *query, bool coherent,
                                        RTCFilterFunctionN filter)
{
    rtcInitIntersectContext(&query->context);
    query->context.filter = filter;
    if (coherent)
        query->context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
}

/* The last two arguments of rtcIntersect*() and of rtcOccluded*(). */
#define SC_NEAREST(query, rays) &(query)->context, (rays)
#define SC_ANY(query, rays) &(query)->context, (rays)

#endif
