#include "cli/cli.h"
#include "cli/tools/words.h"
#include "wits/spelling.h"

#include <assert.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_OPTIONS = 40,
    /* What getopt_long returns, beside letters. */
    CODE_OPERAND = 1,
    CODE_JSON = 256,
    CODE_FIRST_OPTION
};

/* A command's table in the form that getopt_long takes. */
typedef struct spellings {
    struct option names[MOST_OPTIONS + 3];
    char letters[2 * MOST_OPTIONS + 4];
} spellings;

static int code_of(const cli_option *options, int index)
{
    return options[index].letter ? options[index].letter : CODE_FIRST_OPTION + index;
}

static void spell(const cli_option *options, spellings *out)
{
    /* '-' hands operands over in order, and ':' tells a missing value from an unknown option. */
    *out = (spellings){{{"help", no_argument, NULL, 'h'}, {"json", no_argument, NULL, CODE_JSON}}, "-:h"};
    char *letter = out->letters + strlen(out->letters);
    for (int i = 0; options && options[i].name; i++) {
        assert(i < MOST_OPTIONS);
        bool flag = options[i].type == CLI_FLAG;
        out->names[i + 2] =
            (struct option){options[i].name, flag ? no_argument : required_argument, NULL, code_of(options, i)};
        if (options[i].letter)
            *letter++ = options[i].letter;
        if (options[i].letter && !flag)
            *letter++ = ':';
    }
}

static bool read_choice(const char *choices, const char *text, uint64_t *index)
{
    for (*index = 0;; ++*index) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(text) && strncasecmp(choices, text, length) == 0)
            return true;
        if (!choices[length])
            return false;
        choices += length + 1;
    }
}

/* On failure, `wanted` says what would have been right. */
static bool read_value(const cli_option *option, cli_value *value, char *wanted, size_t size)
{
    switch (option->type) {
    case CLI_INTEGER: {
        uint64_t least = (uint64_t)option->least;
        uint64_t most = option->most > 0 && option->most < 0x1p64 ? (uint64_t)option->most : UINT64_MAX;
        snprintf(wanted, size, "a whole number from %" PRIu64 " to %" PRIu64, least, most);
        return cli_read_integer(value->text, &value->integer) && value->integer >= least && value->integer <= most;
    }
    case CLI_NUMBER:
        snprintf(wanted, size, "a number from %g to %g", option->least, option->most);
        return cli_read_number(value->text, &value->number) && value->number >= option->least &&
               value->number <= option->most;
    case CLI_POINT:
        snprintf(wanted, size, "%s", CLI_POINT_FORM);
        return cli_read_point(value->text, &value->point);
    case CLI_CHOICE:
        snprintf(wanted, size, "one of %s", option->value);
        return read_choice(option->value, value->text, &value->integer);
    case CLI_TEXT:
        snprintf(wanted, size, "a value");
        return value->text[0] != 0;
    default:
        return true;
    }
}

static cli_status take_option(cli_arguments *arguments, int code, const char *text)
{
    const cli_option *options = arguments->command->options;
    int i = 0;
    while (code_of(options, i) != code)
        i++;
    cli_value *value = &arguments->values[i];
    if (options[i].type == CLI_TEXTS && value->integer == CLI_MOST_TEXTS)
        return cli_misuse(arguments, "--%s is given over %d times", options[i].name, CLI_MOST_TEXTS);
    if (options[i].type == CLI_TEXTS)
        value->texts[value->integer++] = text;
    else if (value->text && options[i].type != CLI_FLAG)
        return cli_misuse(arguments, "--%s is given twice", options[i].name);
    value->text = text ? text : "";
    char wanted[120];
    if (!read_value(&options[i], value, wanted, sizeof wanted))
        return cli_misuse(arguments, "--%s needs %s, not '%s'", options[i].name, wanted, value->text);
    return CLI_DONE;
}

/* getopt_long also takes abbreviations, which would turn --seed into --seeds without a word. */
static cli_status check_spelling(const cli_arguments *arguments, const spellings *known, const char *word)
{
    if (strncmp(word, "--", 2) != 0)
        return CLI_DONE;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    wits_nearest nearest = {name};
    for (const struct option *option = known->names; option->name; option++) {
        if (strcmp(option->name, name) == 0)
            return option->has_arg == no_argument && strchr(word, '=')
                       ? cli_misuse(arguments, "--%s takes no value", name)
                       : CLI_DONE;
        wits_nearest_offer(&nearest, option->name);
    }
    if (nearest.best)
        return cli_misuse(arguments, "unknown option --%s; did you mean --%s?", name, nearest.best);
    return cli_misuse(arguments, "unknown option --%s", name);
}

static cli_status take_word(cli_arguments *arguments, int code, const char *word)
{
    if (code == '?')
        return cli_misuse(arguments, "unknown option %s", word);
    if (code == ':')
        return cli_misuse(arguments, "%s needs a value", word);
    if (code == CODE_OPERAND)
        arguments->operands[arguments->operand_count++] = optarg;
    else if (code == CODE_JSON)
        arguments->json = true;
    else if (code == 'h')
        arguments->help = true;
    else
        return take_option(arguments, code, optarg);
    return CLI_DONE;
}

cli_status cli_parse(const cli_command *command, int count, char **words, cli_arguments *arguments)
{
    *arguments = (cli_arguments){command, calloc(MOST_OPTIONS, sizeof(cli_value)), calloc(count, sizeof(char *))};
    if (!arguments->values || !arguments->operands)
        return cli_complain("out of memory");
    spellings known;
    spell(command->options, &known);
    while (optind < count && !arguments->help) {
        const char *word = words[optind];
        int code = getopt_long(count, words, known.letters, known.names, NULL);
        if (code == -1)
            break;
        if (check_spelling(arguments, &known, word) != CLI_DONE || take_word(arguments, code, word) != CLI_DONE)
            return CLI_BAD_INPUT;
    }
    if (arguments->help)
        return CLI_DONE;
    while (optind < count)
        arguments->operands[arguments->operand_count++] = words[optind++];
    if (arguments->operand_count < command->least_operands)
        return cli_misuse(arguments, "too few arguments");
    if (arguments->operand_count > command->most_operands)
        return cli_misuse(arguments, "unexpected argument '%s'", arguments->operands[command->most_operands]);
    return CLI_DONE;
}

void cli_arguments_release(cli_arguments *arguments)
{
    free(arguments->values);
    free(arguments->operands);
}

static const cli_value *value_of(const cli_arguments *arguments, const char *name)
{
    static const cli_value absent;
    const cli_option *options = arguments->command->options;
    for (int i = 0; options && options[i].name; i++)
        if (strcmp(options[i].name, name) == 0)
            return &arguments->values[i];
    return &absent;
}

bool cli_given(const cli_arguments *arguments, const char *name)
{
    return value_of(arguments, name)->text != NULL;
}

const char *cli_text(const cli_arguments *arguments, const char *name)
{
    return value_of(arguments, name)->text;
}

const char *const *cli_texts(const cli_arguments *arguments, const char *name)
{
    return value_of(arguments, name)->texts;
}

uint64_t cli_integer(const cli_arguments *arguments, const char *name, uint64_t otherwise)
{
    const cli_value *value = value_of(arguments, name);
    return value->text ? value->integer : otherwise;
}

double cli_number(const cli_arguments *arguments, const char *name, double otherwise)
{
    const cli_value *value = value_of(arguments, name);
    return value->text ? value->number : otherwise;
}

wits_vec3 cli_point(const cli_arguments *arguments, const char *name)
{
    return value_of(arguments, name)->point;
}
