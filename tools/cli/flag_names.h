/* The library's messages name an option by its field, as `max_side`. The command's name its flag.
 */
#ifndef SINEW_CLI_FLAG_NAMES_H
#define SINEW_CLI_FLAG_NAMES_H

/* The message with each such field replaced. For free; NULL when memory runs out. */
char *with_flag_names(const char *message);

#endif
