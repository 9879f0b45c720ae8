#include "interrupt.h"

#ifndef _WIN32
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int noted; /* any thread may take the signal */

static void note(int number)
{
    noted = number;
}

/* Without SA_RESTART, so that a call that waits returns. */
static void set_handler(void (*handler)(int))
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = handler}, current;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (sigaction(numbers[i], NULL, &current) == 0 && current.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
}

void defer_interrupts(void)
{
    set_handler(note);
}

bool was_interrupted(void)
{
    return noted != 0;
}

/* Dying of the signal, and not exiting, is what tells a shell to stop its loop too. */
void allow_interrupts(void)
{
    set_handler(SIG_DFL);
    if (noted)
        raise(noted);
}
#endif
