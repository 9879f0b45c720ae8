#undef _FORTIFY_SOURCE /* which defines some of these functions itself */
#define _GNU_SOURCE    /* NOLINT: the C library reserves this name for us to define */
#include "faults.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static fault_plan plan;
static int steps;
static int unsynced_file = -1;

void plant_fault(fault_plan planned)
{
    plan = planned;
    steps = 0;
    unsynced_file = -1;
}

int steps_taken(void)
{
    return steps;
}

static void print_steps(void)
{
    fprintf(stderr, STEPS_LABEL "%d\n", steps);
}

__attribute__((constructor)) static void read_plan(void)
{
    char *text = getenv(FAULT_VARIABLE);
    if (!text)
        return;
    plan.kind = (fault_kind)strtol(text, &text, 10);
    plan.step = (int)strtol(text, &text, 10);
    plan.is_simple = strtol(text, &text, 10) != 0;
    if (plan.step == 0)
        atexit(print_steps);
}

static bool take_step(bool needs_room)
{
    if (++steps < plan.step || plan.step == 0)
        return true;
    if (plan.kind == FAULT_FULL_DISK && (steps == plan.step || needs_room)) {
        errno = ENOSPC;
        return false;
    }
    if (steps == plan.step)
        raise(plan.kind == FAULT_KILL ? SIGKILL : SIGINT);
    return true;
}

static bool is_supported(void)
{
    errno = ENOTSUP;
    return !plan.is_simple;
}

static bool is_synced(void)
{
    if (unsynced_file >= 0)
        abort();
    return true;
}

static int result(long of_call)
{
    return (int)of_call;
}

/* The C library's parameters have reserved names. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int open(const char *path, int flags, ...)
{
    const bool is_nameless = (flags & O_TMPFILE) == O_TMPFILE,
               creates = is_nameless || (flags & O_CREAT);
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = creates ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return (!is_nameless || is_supported()) && (!creates || take_step(true))
               ? result(syscall(SYS_openat, AT_FDCWD, path, flags, mode))
               : -1;
}

ssize_t write(int file, const void *data, size_t size)
{
    struct stat status;
    if (file > STDERR_FILENO && fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
        if (!take_step(true))
            return -1;
        unsynced_file = file;
    }
    return syscall(SYS_write, file, data, size);
}

/* No test cuts the power, so none waits for the disk. */
int fsync(int file)
{
    if (file == unsynced_file)
        unsynced_file = -1;
    return take_step(true) ? 0 : -1;
}

int rename(const char *from, const char *to)
{
    return is_synced() && take_step(false) ? renameat(AT_FDCWD, from, AT_FDCWD, to) : -1;
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    return is_supported() && is_synced() && take_step(true)
               ? result(syscall(SYS_linkat, from_folder, from, to_folder, to, flags))
               : -1;
}

int link(const char *from, const char *to)
{
    return linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int symlink(const char *target, const char *path)
{
    return is_supported() && take_step(true) ? symlinkat(target, AT_FDCWD, path) : -1;
}

int mkdir(const char *path, mode_t mode)
{
    return take_step(true) ? mkdirat(AT_FDCWD, path, mode) : -1;
}

int unlink(const char *path)
{
    return take_step(false) ? unlinkat(AT_FDCWD, path, 0) : -1;
}

int rmdir(const char *path)
{
    return take_step(false) ? unlinkat(AT_FDCWD, path, AT_REMOVEDIR) : -1;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
