/* Ctrl-C, SIGTERM and SIGHUP, or on Windows the closing of the console. They end the command at
 * once, except while it has files to remove. */
#ifndef SINEW_COMMON_INTERRUPT_H
#define SINEW_COMMON_INTERRUPT_H

#include <stdbool.h>

/* From now on such a signal is only noted, and cancels the library at its next report of progress.
 * One that the command was started to ignore stays ignored. */
void defer_interrupts(void);
bool was_interrupted(void);
/* Ends the deferral, and the command too if a signal came. */
void allow_interrupts(void);

#endif
