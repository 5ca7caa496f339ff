/* What an agent makes of what it senses: clues, detection, and its state of mind. */
#ifndef WT_SENSE_AWARENESS_H
#define WT_SENSE_AWARENESS_H

#include "facts/memory.h"
#include "sense/lens.h"
#include "sense/probe.h"

#define WT_CLUE_BODY "body"
#define WT_RELAY "relay" /* the sense of what a comrade has told */

/* The kinds of clue that are not stimuli, and the states of mind. Each list ends with NULL, and a pack with senses
 * holds these names. */
extern const char *const wt_clue_words[];
extern const char *const wt_awareness_words[];

extern const wt_vocabulary wt_awareness_vocabulary;

/* Something that a sensor has picked up. */
typedef struct wt_news {
    const wt_sensor *sensor;
    wits_name kind;
    wits_entity other;
    wits_place place;
    float alarm;
} wt_news;

/* The first that a probe speaks for. */
const wt_sensor *wt_sensor_of(const wits_call *call, const wt_probe *probe);

/* Delivers one of the data's events to this step's decision, with the part of the news that its type asks for. */
void wt_tell_brain(wits_call *call, wits_name event, const wt_news *news);

/* The clue of an agent with senses; all zero without one. */
const wt_clue *wt_clue_of(const wits_call *call);

/* Keeps it as the clue unless that is more alarming, and raises awareness. */
void wt_take_clue(wits_call *call, const wt_news *news);

/* The same for what goes on from look to look. It fills in the kind and the alarm, except for a scent. True, with an
 * event, only when it starts. */
bool wt_take_hint(wits_call *call, wt_hint hint, wt_news *news);

void wt_take_report(const wits_call *call, wt_recollection *known, const wt_report *report, float trust, bool fallen);

/* After news of another, of which it knew `before`: works out its own attitude, if its archetype has `regards`. One
 * whom a comrade has `denounced` counts as hostile until then. */
void wt_regard(wits_call *call, wt_recollection *known, const wt_recollection *before, bool denounced);

/* Drops its clue and becomes unaware, unless a detected hostile is in sight. */
void wt_calm_down(wits_call *call);

/* Takes a comrade's word for where someone is. It needs a memory, but no senses. Word of a friend never pushes anyone
 * out of memory. */
void wt_hear_of(wits_call *call, wits_entity from, const wt_report *report, bool fallen, float grudge);

/* Fills its meter. */
void wt_detect(wits_call *call, wt_recollection *known);

/* Puts the agent on alert for the archetype's `alert_for`. */
void wt_raise_alert(wits_call *call);

/* Wakes the brain if the target changes, or if `changed`. */
void wt_choose_target_and_wake(wits_call *call, bool changed);

void wt_update_awareness(wits_call *call);

#endif
