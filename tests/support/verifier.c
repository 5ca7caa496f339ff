#include "support/verifier.h"

#include "support/test.h"

#include <ctype.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_VARIABLES = 256,
    MOST_SUBTASKS = 1024
};

/* A list has an empty word. */
typedef struct cell {
    const char *word;
    const struct cell *first, *next;
} cell;

typedef struct line {
    const cell *call;
    const cell *method; /* followed by the ids of its subtasks; NULL for an action */
    size_t position;    /* among the actions */
    bool used;
} line;

typedef struct variable {
    const char *name, *type, *value;
} variable;

typedef struct scope {
    variable variables[MOST_VARIABLES];
    size_t count;
} scope;

typedef struct block {
    struct block *next;
    max_align_t bytes[];
} block;

static struct {
    block *blocks;
    const cell *domain, *problem;
    line *lines; /* by id */
    size_t line_count, actions, done;
    const char *fault;
} v;

static const cell NOTHING = {""};

static void *take(size_t size)
{
    block *b = calloc(1, sizeof *b + size);
    assert_non_null(b);
    b->next = v.blocks;
    v.blocks = b;
    return b->bytes;
}

static bool refuse(const char *fault, const char *subject)
{
    v.fault = *v.fault ? v.fault : test_format("%s: %s", fault, subject);
    return false;
}

/* Reads up to a closing bracket, or up to `end`. */
static const cell *parse(const char **at, char end)
{
    const cell *first = NULL;
    for (const cell **link = &first; **at && **at != end;) {
        const size_t length = strcspn(*at, " \t\r\n();");
        if (length == 0 && **at != '(') {
            *at += **at == ';' ? strcspn(*at, "\n") : 1;
            continue;
        }
        cell *c = take(sizeof *c + length + 1);
        char *word = (char *)(c + 1);
        for (size_t i = 0; i < length; i++)
            word[i] = (char)tolower((unsigned char)(*at)[i]);
        c->word = word;
        *at += length > 0 ? length : 1;
        c->first = length > 0 ? NULL : parse(at, ')');
        *link = c;
        link = &c->next;
    }
    *at += **at != 0;
    return first;
}

static bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static bool starts(const cell *list, const char *word)
{
    return list->first && same(list->first->word, word);
}

static const cell *after(const cell *list, const char *keyword, const char *synonym)
{
    for (const cell *c = list->first; c; c = c->next)
        if (c->next && (same(c->word, keyword) || same(c->word, synonym)))
            return c->next;
    return &NOTHING;
}

static const cell *section(const cell *file, const char *head, const char *name)
{
    for (const cell *c = file->first; c; c = c->next)
        if (starts(c, head) && (!name || same(c->first->next->word, name)))
            return c;
    return &NOTHING;
}

static const cell *contents(const cell *file, const char *head)
{
    const cell *found = section(file, head, NULL);
    return found->first ? found->first->next : NULL;
}

/* These two walk a list such as "a b - t c". */
static const cell *next_name(const cell *c)
{
    return c->next && same(c->next->word, "-") ? c->next->next->next : c->next;
}

static const char *type_after(const cell *c)
{
    while (c && !same(c->word, "-"))
        c = c->next;
    return c ? c->next->word : "object";
}

static bool descends(const char *type, const char *ancestor)
{
    if (same(type, ancestor) || same(ancestor, "object"))
        return true;
    for (const cell *c = contents(v.domain, ":types"); c; c = next_name(c))
        if (same(c->word, type) && !same(type_after(c), type) && descends(type_after(c), ancestor))
            return true;
    return false;
}

/* What is true, and which object has which type, are both kept in the C library's hash table. */
static ENTRY *entry_of(const char *key)
{
    ENTRY *found = hsearch((ENTRY){(char *)key}, FIND);
    found = found ? found : hsearch((ENTRY){memcpy(take(strlen(key) + 1), key, strlen(key) + 1)}, ENTER);
    assert_non_null(found);
    return found;
}

static const cell *objects_in(int file)
{
    return file ? contents(v.problem, ":objects") : contents(v.domain, ":constants");
}

static bool has_type(const char *object, const char *type)
{
    char key[512];
    snprintf(key, sizeof key, "%s - %s", object, type);
    ENTRY *known = entry_of(key);
    for (int file = 0; file < 2 && !known->data; file++)
        for (const cell *c = objects_in(file); c; c = next_name(c))
            if (same(c->word, object) && descends(type_after(c), type))
                known->data = known;
    return known->data != NULL;
}

static void declare(scope *s, const cell *list)
{
    for (const cell *c = list->first; c; c = next_name(c)) {
        assert_true(s->count < MOST_VARIABLES);
        s->variables[s->count++] = (variable){c->word, type_after(c), NULL};
    }
}

static variable *variable_of(scope *s, const char *word)
{
    for (size_t i = s->count; i-- > 0;)
        if (same(s->variables[i].name, word))
            return &s->variables[i];
    return NULL;
}

/* NULL for a variable without one. */
static const char *value_of(scope *s, const cell *term)
{
    const variable *found = variable_of(s, term->word);
    return found ? found->value : term->word;
}

static bool unify(scope *s, const cell *pattern, const cell *call)
{
    for (; pattern && call; pattern = pattern->next, call = call->next) {
        variable *open = variable_of(s, pattern->word);
        if (open && !open->value && has_type(call->word, open->type))
            open->value = call->word;
        if (!value_of(s, pattern) || !same(value_of(s, pattern), call->word))
            return false;
    }
    return !pattern && !call;
}

static ENTRY *fact_of(scope *s, const cell *atom)
{
    char key[1024] = "";
    for (const cell *c = atom->first; c; c = c->next)
        snprintf(key + strlen(key), sizeof key - strlen(key), "%s ", value_of(s, c));
    return entry_of(key);
}

static bool is_ground(scope *s, const cell *form)
{
    for (const cell *c = form->first; c; c = c->next)
        if (!value_of(s, c) || !is_ground(s, c))
            return false;
    return true;
}

static bool holds(scope *s, const cell *form);

/* Whether the variables from `next` on that have no values can be given some for which `form` is `wanted`. */
static bool can_be(scope *s, size_t next, const cell *form, bool wanted)
{
    for (const cell *c = wanted && starts(form, "and") ? form->first->next : NULL; c; c = c->next)
        if (is_ground(s, c) && !holds(s, c))
            return false;
    while (next < s->count && s->variables[next].value)
        next++;
    if (next == s->count)
        return holds(s, form) == wanted;
    bool found = false;
    for (int file = 0; file < 2; file++)
        for (const cell *c = objects_in(file); c && !found; c = next_name(c)) {
            s->variables[next].value = c->word;
            found = has_type(c->word, s->variables[next].type) && can_be(s, next + 1, form, wanted);
        }
    s->variables[next].value = NULL;
    return found;
}

static bool holds(scope *s, const cell *form)
{
    if (!form->first)
        return true;
    const cell *rest = form->first->next;
    if (starts(form, "and") || starts(form, "or")) {
        while (rest && holds(s, rest) == starts(form, "and"))
            rest = rest->next;
        return !rest == starts(form, "and");
    }
    if (starts(form, "not"))
        return !holds(s, rest);
    if (starts(form, "="))
        return same(value_of(s, rest), value_of(s, rest->next));
    if (starts(form, "sortof"))
        return has_type(value_of(s, rest), type_after(rest));
    if (starts(form, "forall") || starts(form, "exists")) {
        const size_t outer = s->count;
        declare(s, rest);
        const bool found = can_be(s, outer, rest->next, starts(form, "exists"));
        s->count = outer;
        return found == starts(form, "exists");
    }
    return fact_of(s, form)->data != NULL;
}

/* Applies either the additions or the deletions. */
static void apply(scope *s, const cell *form, bool adding)
{
    if (starts(form, "and")) {
        for (const cell *c = form->first->next; c; c = c->next)
            apply(s, c, adding);
    } else if (starts(form, "forall")) {
        declare(s, form->first->next);
        variable *each = &s->variables[s->count - 1];
        for (int file = 0; file < 2; file++)
            for (const cell *c = objects_in(file); c; c = next_name(c))
                if (has_type(each->value = c->word, each->type))
                    apply(s, form->first->next->next, adding);
        s->count--;
    } else if (form->first && starts(form, "not") != adding) {
        fact_of(s, adding ? form : form->first->next)->data = adding ? &v : NULL;
    }
}

static bool bind_arguments(scope *s, const cell *declaration, const cell *call)
{
    s->count = 0;
    if (!declaration->first)
        return refuse("not declared as that kind of task", call->word);
    declare(s, after(declaration, ":parameters", ":parameters"));
    size_t count = 0;
    for (const cell *c = call->next; c; c = c->next, count++)
        if (count < s->count && !has_type(s->variables[count].value = c->word, s->variables[count].type))
            return refuse("an argument of the wrong type", call->word);
    return count == s->count || refuse("the wrong number of arguments", call->word);
}

static bool perform(scope *s, const line *l)
{
    const cell *action = section(v.domain, ":action", l->call->word);
    if (!bind_arguments(s, action, l->call))
        return false;
    if (l->position != v.done++)
        return refuse("out of order", l->call->word);
    if (!holds(s, after(action, ":precondition", ":precondition")))
        return refuse("not applicable", l->call->word);
    apply(s, after(action, ":effect", ":effects"), false);
    apply(s, after(action, ":effect", ":effects"), true);
    return true;
}

static size_t list_parts(const cell *form, const cell **parts)
{
    size_t count = form->first && !starts(form, "and");
    parts[0] = form;
    for (const cell *c = form->first && count == 0 ? form->first->next : NULL; c; c = c->next) {
        assert_true(count < MOST_SUBTASKS);
        parts[count++] = c;
    }
    return count;
}

/* Swaps until no constraint is broken, which ends since they have no cycle. */
static size_t list_subtasks(const cell *method, const cell **subtasks)
{
    static const cell *pairs[MOST_SUBTASKS];
    const cell *ordered = after(method, ":ordered-subtasks", ":ordered-tasks");
    const size_t count = list_parts(ordered->first ? ordered : after(method, ":subtasks", ":tasks"), subtasks);
    const size_t pair_count = list_parts(after(method, ":ordering", ":order"), pairs);
    for (size_t p = 0; p < pair_count;) {
        const cell *words = pairs[p]->first;
        if (!words)
            return refuse("bad HDDL", "an empty ordering");
        size_t early = 0, late = 0;
        for (size_t i = 0; i < count; i++) {
            early = starts(subtasks[i], (same(words->word, "<") ? words->next : words)->word) ? i : early;
            late = starts(subtasks[i], words->next->next->word) ? i : late;
        }
        const cell *moved = subtasks[early];
        if (early > late) {
            subtasks[early] = subtasks[late];
            subtasks[late] = moved;
        }
        p = early > late ? 0 : p + 1;
    }
    return count;
}

static line *line_of(const cell *id)
{
    char *end;
    const size_t number = strtoul(id->word, &end, 10);
    return *id->word && !*end && number < v.line_count ? &v.lines[number] : NULL;
}

/* Checks one use of a method in the present state, and pushes its subtasks, the first on top. */
static bool expand(scope *s, const cell *method, const char *name, const cell *ids, line **stack, size_t *top)
{
    static const cell *subtasks[MOST_SUBTASKS];
    const size_t count = list_subtasks(method, subtasks);
    size_t i = 0;
    for (; ids && i < count; ids = ids->next, i++) {
        line *l = line_of(ids);
        if (!l || !l->call || l->used)
            return refuse("an id that is unknown or used twice", ids->word);
        const cell *words = subtasks[i]->first;
        if (!unify(s, words->next && words->next->first ? words->next->first : words, l->call))
            return refuse("a subtask that does not fit", name);
        l->used = true;
        stack[*top + count - 1 - i] = l;
    }
    if (ids || i < count)
        return refuse("the wrong number of subtasks", name);
    *top += count;
    const cell *precondition = after(method, ":precondition", ":precondition");
    cell constraints = *after(method, ":constraints", ":constraints");
    constraints.next = starts(precondition, "and") ? precondition->first->next : &(cell){"", precondition->first};
    return can_be(s, 0, &(cell){"", &(cell){"and", NULL, &constraints}}, true) ||
           refuse("a method whose conditions fail", name);
}

static bool decompose(scope *s, const line *l, line **stack, size_t *top)
{
    const cell *method = section(v.domain, ":method", l->method->word);
    if (!bind_arguments(s, section(v.domain, ":task", l->call->word), l->call))
        return false;
    s->count = 0;
    declare(s, after(method, ":parameters", ":parameters"));
    if (!unify(s, after(method, ":task", ":task")->first, l->call))
        return refuse("not a method of its task", l->method->word);
    return expand(s, method, l->method->word, l->method->next, stack, top);
}

/* Returns the line of the root. Ids must be under twice the number of lines. */
static const cell *read_plan(const char *text)
{
    const cell *root = NULL;
    for (const char *c = text; *c; c++)
        v.line_count += *c == '\n' ? 2 : 0;
    v.lines = take(v.line_count * sizeof *v.lines);
    if (strncmp(text, "==>\n", 4) != 0)
        return refuse("bad format", "no ==>"), NULL;
    for (text += 4; *text && !same(text, "<==\n");) {
        const cell *words = parse(&text, '\n');
        if (words && !root && same(words->word, "root")) {
            root = words;
            continue;
        }
        line *l = words && words->next ? line_of(words) : NULL;
        if (!l || l->call)
            return refuse("bad format", "a line without an id of its own"), NULL;
        *l = (line){words->next, NULL, root ? 0 : v.actions++};
        for (cell *c = (cell *)l->call; c->next && !l->method;) {
            l->method = same(c->next->word, "->") ? c->next->next : NULL;
            c = l->method ? (c->next = NULL, c) : (cell *)c->next;
        }
        if (!l->method != !root)
            return refuse("bad format", "actions come before the root, and methods after"), NULL;
    }
    return root && *text ? root : (refuse("bad format", "no root, or no <=="), NULL);
}

static void replay(const cell *root)
{
    scope *s = take(sizeof *s);
    line **stack = take((v.line_count + MOST_SUBTASKS) * sizeof(line *));
    size_t top = 0;
    for (const cell *c = contents(v.problem, ":init"); c; c = c->next)
        apply(s, c, true);
    const cell *network = section(v.problem, ":htn", NULL);
    declare(s, after(network, ":parameters", ":parameters"));
    for (bool ok = expand(s, network, "root", root->next, stack, &top); ok && top > 0;) {
        const line *l = stack[--top];
        ok = l->method ? decompose(s, l, stack, &top) : perform(s, l);
    }
    for (size_t i = 0; i < v.line_count; i++)
        if (v.lines[i].call && !v.lines[i].used)
            refuse("not part of the decomposition", v.lines[i].call->word);
    s->count = 0;
    if (contents(v.problem, ":goal") && !holds(s, contents(v.problem, ":goal")))
        refuse("not reached", "the goal");
}

const char *test_verify_plan(const char *domain, const char *problem, const char *plan)
{
    memset(&v, 0, sizeof v);
    v.fault = "";
    assert_true(hcreate(1 << 18));
    v.domain = parse(&domain, 0);
    v.problem = parse(&problem, 0);
    const cell *root = read_plan(plan);
    if (root)
        replay(root);
    hdestroy();
    for (block *next; v.blocks; v.blocks = next) {
        next = v.blocks->next;
        free(v.blocks);
    }
    return v.fault;
}
