/* Gives tracks their colours. */
#include "cli/tools/picture/page.h"

#include <string.h>

/* From the palettes of Okabe and Ito and of Paul Tol, which stay apart for colour-blind readers. */
static const cli_colour palette[CLI_MOST_GROUPS] = {0x0072b2, 0xd55e00, 0x009e73, 0xaa4499, 0xc98a00,
                                                    0x3fa3dc, 0x332288, 0x882255, 0x6b7280};

static cli_group group_for(const cli_page *page, uint32_t track)
{
    const char *label = page->picture->tracks[track].label ? page->picture->tracks[track].label : "";
    size_t length = strlen(label);
    while (page->by_stem && length > 1 && strchr("0123456789 _-.#[]()", label[length - 1]))
        length--;
    return (cli_group){label, length, 0, track};
}

/* The count of groups if it would be a new one; the last group takes whatever finds no room. */
static uint32_t index_of(const cli_page *page, cli_group wanted)
{
    uint32_t i = 0;
    while (i < page->group_count && i < CLI_MOST_GROUPS - 1 &&
           (page->groups[i].label_length != wanted.label_length ||
            memcmp(page->groups[i].label, wanted.label, wanted.label_length) != 0))
        i++;
    return i;
}

static void gather(cli_page *page, bool by_stem)
{
    page->by_stem = by_stem;
    page->group_count = 0;
    for (uint32_t track = 0; track < page->picture->track_count; track++) {
        if (page->picture->tracks[track].unseen)
            continue;
        cli_group wanted = group_for(page, track);
        uint32_t i = index_of(page, wanted);
        if (i == page->group_count) {
            page->groups[page->group_count++] = wanted;
            page->groups[i].colour = palette[i];
        }
        page->groups[i].track_count++;
    }
}

void cli_group_tracks(cli_page *page)
{
    gather(page, false);
    if (page->group_count == CLI_MOST_GROUPS)
        gather(page, true);
    cli_group *last = &page->groups[CLI_MOST_GROUPS - 1];
    if (page->group_count == CLI_MOST_GROUPS && last->track_count > 1) {
        last->label = "others";
        last->label_length = strlen(last->label);
    }
}

cli_colour cli_track_colour(const cli_page *page, uint32_t track)
{
    return track < page->picture->track_count && !page->picture->tracks[track].unseen
               ? palette[index_of(page, group_for(page, track))]
               : CLI_INK;
}
