#include "mind/scoring.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/maths.h"
#include "facts/ops.h"
#include "mind/subjects.h"

static bool is_constant(wt_amount amount)
{
    return amount.expression == WT_NONE;
}

static float inverse(float from, float to)
{
    return fabsf(to - from) > 1e-18f ? 1 / (to - from) : 1e18f;
}

bool wt_consideration_prepare(const wt_tables *tables, const wt_archetype *archetype, wt_consideration *c)
{
    const wt_amount amounts[] = {c->from, c->to, c->low, c->high};
    bool fixed = true;
    for (int i = 0; i < 4; i++) {
        if (!wt_amount_fits(tables, amounts[i], WITS_TYPE_NUMBER, archetype))
            return false;
        fixed &= is_constant(amounts[i]);
    }
    const wt_expression *input = &tables->expressions[c->input];
    const wt_op *op = input->ops.count == 1 && input->tests.count == 0 ? &tables->ops[input->ops.first] : NULL;
    c->slot = fixed && op && op->code == WT_OP_LOAD && op->target == 0 && wt_type_words(op->b) == 1 ? op->a : WT_NONE;
    c->scale = inverse(wt_word_number(c->from.constant), wt_word_number(c->to.constant));
    return input->type == WITS_TYPE_NUMBER && wt_expression_fits(tables, c->input, archetype) &&
           c->curve < WT_CURVE_COUNT && (c->curve != WT_CURVE_POINTS || c->points.count >= 2);
}

/* Each is x (a + b x) (c + d x), which gives the same bits as `shape` with no branch. The bounds of x follow,
 * since compilers make branches of a clamp to constants. */
static const float POLYNOMIALS[WT_CURVE_COUNT][6] = {[WT_CURVE_LINEAR] = {1, 0, 1, 0, 0, 1},
                                                     [WT_CURVE_SQUARE] = {0, 1, 1, 0, 0, 1},
                                                     [WT_CURVE_CUBE] = {0, 1, 0, 1, 0, 1},
                                                     [WT_CURVE_SMOOTH] = {0, 1, 3, -2, 0, 1},
                                                     [WT_CURVE_BELL] = {4, 0, 1, -1, 0, 1}};

static bool is_plain(const wt_tables *tables, const wt_option *option)
{
    bool plain = option->combine == WT_COMBINE_PRODUCT;
    for (uint32_t i = 0; plain && i < option->considerations.count; i++) {
        const wt_consideration *c = &tables->considerations[option->considerations.first + i];
        const float low = wt_word_number(c->low.constant), high = wt_word_number(c->high.constant);
        plain = c->slot != WT_NONE && POLYNOMIALS[c->curve][0] + POLYNOMIALS[c->curve][1] > 0 && low >= 0 &&
                low <= high && high <= 1;
    }
    return plain;
}

bool wt_utility_prepare(wt_tables *tables, wt_archetype *archetype, const wt_node *node, uint32_t *identity)
{
    if (node->link >= tables->count.utilities)
        return false;
    const wt_utility *u = &tables->utilities[node->link];
    bool sound = u->options.count == node->children.count &&
                 wt_amount_fits(tables, u->cutoff, WITS_TYPE_NUMBER, archetype) &&
                 wt_amount_fits(tables, u->persistence, WITS_TYPE_NUMBER, archetype) &&
                 wt_amount_fits(tables, u->reconsider, WITS_TYPE_NUMBER, archetype);
    *identity = 0;
    for (wt_option *o = tables->options + u->options.first;
         sound && o < tables->options + u->options.first + u->options.count; o++) {
        sound = wt_subjects_prepare(tables, archetype, &o->subjects) &&
                wt_amount_fits(tables, o->base, WITS_TYPE_NUMBER, archetype) &&
                wt_amount_fits(tables, o->rank, WITS_TYPE_NUMBER, archetype);
        for (uint32_t i = 0; sound && i < o->considerations.count; i++)
            sound = wt_consideration_prepare(tables, archetype, &tables->considerations[o->considerations.first + i]);
        o->plain = sound && is_plain(tables, o);
        *identity = (uint32_t)wt_mix(*identity, o->subjects.key);
        archetype->max_records += (o->considerations.count + 12) * (o->subjects.key ? WT_TRACED_SUBJECTS : 1);
        sound &= archetype->max_records < 1u << 24;
    }
    return sound;
}

static float through_points(const wt_tables *tables, wt_range range, float x)
{
    const float *points = tables->curve_points + range.first;
    float position = x * (float)(range.count - 1);
    uint32_t i = (uint32_t)position < range.count - 1 ? (uint32_t)position : range.count - 2;
    return points[i] + (points[i + 1] - points[i]) * (position - (float)i);
}

/* `x` is from 0 to 1. */
static inline float shape(const wt_tables *tables, const wt_consideration *c, float x)
{
    if (c->curve == WT_CURVE_LINEAR)
        return x;
    switch (c->curve) {
    case WT_CURVE_SQUARE:
        return x * x;
    case WT_CURVE_CUBE:
        return x * x * x;
    case WT_CURVE_ROOT:
        return sqrtf(x);
    case WT_CURVE_SMOOTH:
        return x * x * (3 - 2 * x);
    case WT_CURVE_BELL:
        return 4 * x * (1 - x);
    case WT_CURVE_STEP:
        return x >= 1;
    default:
        return through_points(tables, c->points, x);
    }
}

float wt_curve_at(const wt_tables *tables, const wt_consideration *c, float x)
{
    const float low = is_constant(c->low) ? wt_word_number(c->low.constant) : 0;
    const float high = is_constant(c->high) ? wt_word_number(c->high.constant) : 1;
    const bool shaped = c->curve < WT_CURVE_POINTS || (c->curve == WT_CURVE_POINTS && c->points.count >= 2);
    return low + (high - low) * (shaped ? shape(tables, c, x) : x);
}

/* How far an input is on the way from `from` to `to`. */
static float share_of(wits_call *call, const wt_consideration *c, float input)
{
    float from = wt_amount_number(call, c->from);
    return wt_clamp((input - from) * inverse(from, wt_amount_number(call, c->to)), 0, 1);
}

static float respond(wits_call *call, const wt_consideration *c, float input)
{
    float low = wt_amount_number(call, c->low);
    float span = wt_amount_number(call, c->high) - low;
    if (c->curve == WT_CURVE_RAW)
        return low + span * input;
    return low + span * shape(&call->sim->tables, c, share_of(call, c, input));
}

/* The same sum, for a stored value and fixed numbers. */
static inline float respond_quickly(const wits_call *call, const wt_consideration *c)
{
    float input = wt_word_number(call->keys[c->slot]);
    float low = wt_word_number(c->low.constant);
    float x = c->curve == WT_CURVE_RAW
                  ? input
                  : shape(&call->sim->tables, c, wt_clamp((input - wt_word_number(c->from.constant)) * c->scale, 0, 1));
    return low + (wt_word_number(c->high.constant) - low) * x;
}

static float respond_aloud(wits_call *call, const wt_node *node, const wt_consideration *c)
{
    float input = wt_evaluate(call, c->input).number;
    float response = respond(call, c, input);
    wits_event *record = wt_note_node(call, node, WITS_TRACE_CONSIDERED, WITS_REASON_NONE, WT_NONE);
    if (record) {
        record->name = c->name;
        record->expression = c->input;
        record->ticket = c->curve == WT_CURVE_RAW ? 0 : (uint32_t)(c - call->sim->tables.considerations) + 1;
        record->value = wits_vector_value((wits_vec3){input, wt_clamp(response, -WT_MAX_NUMBER, WT_MAX_NUMBER),
                                                      record->ticket ? share_of(call, c, input) : 0});
    }
    return response;
}

float wt_response(wits_call *call, const wt_consideration *c, const wt_node *aloud)
{
    return aloud ? respond_aloud(call, aloud, c) : respond(call, c, wt_evaluate(call, c->input).number);
}

float wt_best_response(wits_call *call, const wt_consideration *c, float least)
{
    const wt_amount amounts[] = {c->from, c->to, c->low, c->high};
    for (int i = 0; i < 4; i++)
        if (amounts[i].expression != WT_NONE && !c->is_steady)
            return WT_MAX_NUMBER;
    const float low = wt_amount_number(call, c->low), span = wt_amount_number(call, c->high) - low;
    if (c->curve == WT_CURVE_RAW && c->is_truth)
        return wt_max(low, low + span);
    if (c->curve != WT_CURVE_SMOOTH && c->curve != WT_CURVE_BELL && c->curve != WT_CURVE_POINTS)
        return wt_max(respond(call, c, least), respond(call, c, WT_MAX_NUMBER));
    /* These do not only rise or only fall, and may round to a little beyond their ends. */
    float best = c->curve == WT_CURVE_POINTS ? -WT_MAX_NUMBER : wt_max(low, low + span);
    for (uint32_t i = 0; c->curve == WT_CURVE_POINTS && i < c->points.count; i++)
        best = wt_max(best, low + span * call->sim->tables.curve_points[c->points.first + i]);
    return best + 1e-5f * (fabsf(best) + fabsf(span));
}

static float score_plainly(const wits_call *call, const wt_option *option, float score)
{
    const wt_consideration *c = call->sim->tables.considerations + option->considerations.first;
    for (uint32_t left = option->considerations.count; left > 0; left--, c++) {
        const float *k = POLYNOMIALS[c->curve];
        const float along = (wt_word_number(call->keys[c->slot]) - wt_word_number(c->from.constant)) * c->scale;
        const float x = wt_clamp(along, k[4], k[5]);
        const float low = wt_word_number(c->low.constant);
        score *= low + (wt_word_number(c->high.constant) - low) * (x * (k[0] + k[1] * x) * (k[2] + k[3] * x));
    }
    return wt_clamp(score, 0, WT_MAX_NUMBER);
}

static WT_NO_INLINE float score_fully(wits_call *call, const wt_node *node, const wt_option *option, bool explain)
{
    const wt_consideration *c = call->sim->tables.considerations + option->considerations.first;
    const wt_consideration *const end = c + option->considerations.count;
    const bool sums = option->combine == WT_COMBINE_SUM;
    /* Many factors a little under 1 would sink an option only for being many; this gives some of that back. */
    const float relief =
        option->combine == WT_COMBINE_COMPENSATED && c < end ? 1 - 1 / (float)option->considerations.count : 0;
    float score = wt_amount_number(call, option->base);
    for (; c < end; c++) {
        float response = explain              ? respond_aloud(call, node, c)
                         : c->slot != WT_NONE ? respond_quickly(call, c)
                                              : respond(call, c, wt_evaluate(call, c->input).number);
        response = wt_clamp(response, sums ? -WT_MAX_NUMBER : 0, WT_MAX_NUMBER);
        if (relief > 0 && response < 1)
            response += (1 - response) * relief * response;
        score = sums ? score + response : wt_min(score * response, WT_MAX_NUMBER);
        if (score <= 0 && !sums && !explain)
            return 0;
    }
    return wt_clamp(score, sums ? -WT_MAX_NUMBER : 0, WT_MAX_NUMBER);
}

float wt_score(wits_call *call, const wt_node *node, const wt_option *option, bool explain)
{
    return option->plain && !explain ? score_plainly(call, option, wt_amount_number(call, option->base))
                                     : score_fully(call, node, option, explain);
}
