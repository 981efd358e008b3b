#include "editor/visibility/matrix.h"

static ScRegions *changed_regions(ScEdit *edit)
{
    return SC_EDIT(ScRegions, edit, sc_level_regions(sc_edit_level(edit)));
}

static ScRegionSet used_regions(const ScEdit *edit)
{
    const ScGrid *grid = sc_level_grid(sc_edit_level(edit));
    return sc_regions_used(sc_level_regions(sc_edit_level(edit)), grid->width, grid->height);
}

static void set_bit(ScRegionSet *mask, int region, bool on)
{
    *mask = on ? *mask | sc_region_bit(region) : *mask & ~sc_region_bit(region);
}

void sc_edit_set_visible(ScEdit *edit, int from, int to, bool visible, bool both_ways)
{
    ScRegions *regions = changed_regions(edit);
    set_bit(&regions->masks[from], to, visible);
    if (both_ways)
        set_bit(&regions->masks[to], from, visible);
}

static void fill_used_rows(ScEdit *edit, ScRegionSet others)
{
    const ScRegionSet used = used_regions(edit);
    ScRegions *regions = changed_regions(edit);
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        if (used & sc_region_bit(region))
            regions->masks[region] = others | sc_region_bit(region);
    }
}

void sc_edit_all_visible(ScEdit *edit)
{
    fill_used_rows(edit, SC_ALL_REGIONS);
}

void sc_edit_self_only(ScEdit *edit)
{
    fill_used_rows(edit, 0);
}

void sc_edit_make_symmetric(ScEdit *edit)
{
    const ScRegionSet used = used_regions(edit);
    const ScRegions *before = sc_level_regions(sc_edit_level(edit));
    ScRegions *regions = changed_regions(edit);
    for (int from = 0; from < SC_REGION_COUNT; from++) {
        /* An empty row draws everything already, and a bit would end that. */
        if (!(used & sc_region_bit(from)) || before->masks[from] == 0)
            continue;
        for (int to = 0; to < SC_REGION_COUNT; to++) {
            if (sc_region_is_drawn(sc_regions_drawn_from(before, to), from))
                regions->masks[from] |= used & sc_region_bit(to);
        }
    }
}

void sc_edit_set_regions(ScEdit *edit, const ScRegions *regions)
{
    ScRegions *changed = changed_regions(edit);
    for (const ScProperty *each = sc_regions_type.properties; each->key; each++)
        sc_property_copy(each, &regions->record, &changed->record);
}
