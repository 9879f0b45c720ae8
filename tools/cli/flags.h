/* Command lines, parsed and explained from one table. */
#ifndef SINEW_CLI_FLAGS_H
#define SINEW_CLI_FLAGS_H

#include "device/printf_like.h"

#include <sinew/base.h>

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, CARRY_ON = -1 };

/* Arguments in the order given. */
typedef struct word_list {
    const char **items;
    uint32_t count;
} word_list;

/* One target is set, and says what kind of flag it is. A flag that is absent leaves it alone. */
typedef struct flag {
    const char *name;  /* "--clip" */
    const char *value; /* "C", or for a choice its words: "lbs|dqs" */
    const char *help;
    bool required;

    bool *on;
    const char **text;
    word_list *texts; /* the flag may repeat; with `number` too, each must be one */
    int *choice;      /* the word's position */
    uint32_t *count;
    double *number;
    sinew_budget *budget;
    double least, most; /* of a count or a number */
} flag;

typedef struct usage {
    const char *command;
    const char *files; /* "FILE" */
    uint32_t least_files, most_files;
    const char *summary;
    const char *example;
    const flag *flags; /* ends with one that has no name */
} usage;

/* Parses the arguments after the command's name, by its own flags and by `common` ones. Lists
 * point into `room`, which has space for `argc` words for each list and for the files. Returns
 * CARRY_ON, or the exit status once it has printed help or a complaint. */
int parse_flags(const usage *how, const flag *common, int argc, char **argv, const char **room,
                word_list *files);

/* How many lists `room` must serve. */
size_t count_lists(const usage *how);

/* A picture's "800x600", and the complaint for anything else. */
bool parse_size(const char *text, uint32_t *width, uint32_t *height);
#define BAD_SIZE "--size takes two sides from 1 to 16384, such as 800x600, not '%s'"

/* Prints one line that points to the command's help. Returns EXIT_USAGE. */
PRINTF_LIKE(2, 3) int misuse(const char *command, const char *format, ...);

#endif
