#include "flags.h"

#include "print.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

int misuse(const char *command, const char *format, ...)
{
    char complaint[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);
    fputs("sinew: ", stderr);
    print_text(stderr, complaint);
    fprintf(stderr, "; see 'sinew %s%s--help'\n", command, *command ? " " : "");
    return EXIT_USAGE;
}

static void explain_flags(const flag *flags)
{
    enum { HELP_COLUMN = 26 };
    for (const flag *f = flags; f->name; f++) {
        int width = printf("  %s %s", f->name, f->value ? f->value : "");
        if (width >= HELP_COLUMN)
            width = printf("\n") - 1;
        printf("%*s%s\n", HELP_COLUMN - width, "", f->help);
    }
}

static int explain(const usage *how, const flag *common)
{
    printf("Usage: sinew %s %s [options]", how->command, how->files);
    for (const flag *f = how->flags; f->name; f++)
        if (f->required)
            printf(" %s %s", f->name, f->value);
    printf("\n\n%s\n\nOptions:\n", how->summary);
    explain_flags(how->flags);
    explain_flags(common);
    printf("\nExample:\n  %s\n", how->example);
    return EXIT_OK;
}

static const flag *find_flag(const flag *flags, const char *name, size_t length)
{
    for (const flag *f = flags; f->name; f++)
        if (strlen(f->name) == length && strncmp(f->name, name, length) == 0)
            return f;
    return NULL;
}

static bool set_choice(const flag *f, const char *value)
{
    const char *word = f->value;
    for (int position = 0; *word; position++) {
        size_t length = strcspn(word, "|");
        if (strlen(value) == length && strncmp(word, value, length) == 0) {
            *f->choice = position;
            return true;
        }
        word += length + (word[length] == '|');
    }
    return false;
}

static int set_number(const char *command, const flag *f, const char *value)
{
    char *end;
    double number = strtod(value, &end); /* the command never leaves the C locale */
    if (end == value || *end || !isfinite(number) || (f->count && number != floor(number)))
        return misuse(command, "%s takes a %s, not '%s'", f->name,
                      f->count ? "whole number" : "number such as 1.5", value);
    if (number < f->least || number > f->most)
        return misuse(command, "%s takes a number from %.10g to %.10g, not %s", f->name, f->least,
                      f->most, value);
    if (f->count)
        *f->count = (uint32_t)number;
    else
        *f->number = number;
    return CARRY_ON;
}

static int set_budget(const char *command, const flag *f, const char *value)
{
    static const struct {
        const char *name;
        double amount;
    } units[] = {{"%", 0.01}, {"mm", 0.001}, {"cm", 0.01}, {"m", 1}, {"", 1}};
    char *unit;
    double number = strtod(value, &unit);
    unit += strspn(unit, " ");
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        float amount = (float)(number * units[i].amount);
        if (strcmp(unit, units[i].name) == 0 && amount > 0 && isfinite(amount)) {
            *f->budget = (sinew_budget){amount, *unit == '%'};
            return CARRY_ON;
        }
    }
    return misuse(command,
                  "%s takes a length or a share above 0, such as 0.1mm, 2cm or 0.1%%, not '%s'",
                  f->name, value);
}

static int set_flag(const char *command, const flag *f, const char *value)
{
    if (f->texts)
        f->texts->items[f->texts->count++] = value;
    if (f->count || f->number)
        return set_number(command, f, value);
    if (f->budget)
        return set_budget(command, f, value);
    if (f->choice && !set_choice(f, value))
        return misuse(command, "%s takes %s, not '%s'", f->name, f->value, value);
    if (f->text && *f->text)
        return misuse(command, "%s is given twice", f->name);
    if (f->text)
        *f->text = value;
    return CARRY_ON;
}

/* Takes the flag at `*at` and its value, which follows an equals sign or is the next argument. */
static int take_flag(const usage *how, const flag *common, int argc, char **argv, int *at)
{
    const char *word = argv[*at], *equals = strchr(word, '=');
    size_t length = equals ? (size_t)(equals - word) : strlen(word);
    const flag *f = find_flag(how->flags, word, length);
    f = f ? f : find_flag(common, word, length);
    if (!f)
        return misuse(how->command, "%s has no option '%.*s'", how->command, (int)length, word);
    if (f->on) {
        *f->on = true;
        return equals ? misuse(how->command, "%s takes no value", f->name) : CARRY_ON;
    }
    if (!equals && *at + 1 == argc)
        return misuse(how->command, "%s needs a value, %s", f->name, f->value);
    return set_flag(how->command, f, equals ? equals + 1 : argv[++*at]);
}

static int check_complete(const usage *how, const word_list *files)
{
    if (files->count < how->least_files)
        return misuse(how->command, "%s needs %s", how->command, how->files);
    if (files->count > how->most_files)
        return misuse(how->command, "'%s' is one file too many", files->items[how->most_files]);
    for (const flag *f = how->flags; f->name; f++)
        if (f->required && (!*f->text || !**f->text))
            return misuse(how->command, "%s needs %s %s", how->command, f->name, f->value);
    return CARRY_ON;
}

size_t count_lists(const usage *how)
{
    size_t count = 1;
    for (const flag *f = how->flags; f->name; f++)
        count += f->texts != NULL;
    return count;
}

int parse_flags(const usage *how, const flag *common, int argc, char **argv, const char **room,
                word_list *files)
{
    *files = (word_list){room, 0};
    for (const flag *f = how->flags; f->name; f++)
        if (f->texts)
            *f->texts = (word_list){room += argc, 0};

    bool only_files = false;
    for (int at = 0; at < argc; at++) {
        const char *word = argv[at];
        int status = CARRY_ON;
        if (only_files || word[0] != '-' || !word[1])
            files->items[files->count++] = word;
        else if (strcmp(word, "--") == 0)
            only_files = true;
        else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            status = explain(how, common);
        else
            status = take_flag(how, common, argc, argv, &at);
        if (status != CARRY_ON)
            return status;
    }
    return check_complete(how, files);
}

/* Returns what follows the digits, or NULL if they are not a side's length. */
static const char *parse_side(const char *text, uint32_t *side)
{
    enum { MAX_SIDE = 16384 };
    *side = 0;
    while (*text >= '0' && *text <= '9' && *side <= MAX_SIDE)
        *side = *side * 10 + (uint32_t)(*text++ - '0');
    return *side >= 1 && *side <= MAX_SIDE ? text : NULL;
}

bool parse_size(const char *text, uint32_t *width, uint32_t *height)
{
    const char *rest = parse_side(text, width);
    rest = rest && (*rest == 'x' || *rest == 'X') ? parse_side(rest + 1, height) : NULL;
    return rest && !*rest;
}
