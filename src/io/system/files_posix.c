/* For O_TMPFILE and flock. */
#define _GNU_SOURCE /* NOLINT: the C library reserves this name for us to define */
#include "io/system/files.h"

#ifndef _WIN32
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(sizeof(os_path) >= PATH_MAX, "realpath may write PATH_MAX bytes");

enum { MOST_BYTES_AT_ONCE = 1 << 30 }; /* macOS refuses more than INT_MAX */

static os_kind kind_of(mode_t mode)
{
    return S_ISREG(mode)   ? OS_FILE
           : S_ISDIR(mode) ? OS_FOLDER
           : S_ISLNK(mode) ? OS_LINK
                           : OS_STREAM;
}

os_kind sinew_os_kind(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? kind_of(status.st_mode) : OS_ABSENT;
}

os_kind sinew_os_own_kind(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? kind_of(status.st_mode) : OS_ABSENT;
}

bool sinew_os_resolve(const char *path, os_path *real)
{
    return realpath(path, real->text) != NULL;
}

bool sinew_os_list(const char *folder, os_visitor *visit, void *user)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(listing);
    } while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                       visit(user, entry->d_name)));
    const int cause = errno;
    const bool finished = !entry && cause == 0;
    closedir(listing);
    errno = cause;
    return finished;
}

bool sinew_os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool sinew_os_remove_folder(const char *path)
{
    return rmdir(path) == 0;
}

bool sinew_os_remove(const char *path)
{
    return unlink(path) == 0;
}

bool sinew_os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void sinew_os_sync_folder(const char *path)
{
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool sinew_os_make_hard_link(const char *file, const char *path)
{
    return link(file, path) == 0;
}

bool sinew_os_make_link(const char *target, const char *path)
{
    return symlink(target, path) == 0;
}

bool sinew_os_links_to(const char *path, const char *target)
{
    os_path found;
    const size_t length = strlen(target);
    return readlink(path, found.text, sizeof found.text) == (ssize_t)length &&
           memcmp(found.text, target, length) == 0;
}

os_file sinew_os_open_to_read(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC);
}

os_file sinew_os_open_stream_to_write(const char *path)
{
    return open(path, O_WRONLY | O_CLOEXEC);
}

static bool hold(int file)
{
    return flock(file, LOCK_EX | LOCK_NB) == 0;
}

/* Between opening a file and holding it, another process may have removed it. */
static bool is_named(int file, const char *path)
{
    struct stat opened, named;
    return fstat(file, &opened) == 0 && lstat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

/* Where the file system has no locks, nothing is held, and nothing counts as abandoned either. */
os_file sinew_os_create(const char *path)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 || (hold(file) ? is_named(file, path) : errno != EWOULDBLOCK))
        return file;
    close(file);
    errno = EEXIST;
    return OS_NO_FILE;
}

void sinew_os_remove_abandoned(const char *path)
{
    const int file = sinew_os_own_kind(path) == OS_FILE
                         ? open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
                         : -1;
    if (file < 0)
        return;
    if (hold(file) && is_named(file, path))
        unlink(path);
    close(file);
}

typedef struct alias {
    char text[32];
} alias;

static alias alias_of(int file)
{
    alias path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", file);
    return path;
}

os_file sinew_os_create_nameless(const char *folder)
{
#ifdef O_TMPFILE
    const int file = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    if (file < 0 || (hold(file) && access(alias_of(file).text, F_OK) == 0))
        return file;
    close(file);
#else
    (void)folder;
#endif
    errno = ENOTSUP;
    return OS_NO_FILE;
}

bool sinew_os_give_name(os_file file, const char *path)
{
    return linkat(AT_FDCWD, alias_of((int)file).text, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool sinew_os_inherit_access(os_file file, const char *path)
{
    struct stat old;
    if (access(path, W_OK) != 0 || stat(path, &old) != 0)
        return false;
    fchmod((int)file, old.st_mode & 0777); /* which fails where files have no modes */
    return true;
}

uint64_t sinew_os_size(os_file file)
{
    struct stat status;
    return fstat((int)file, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

static size_t at_once(size_t size)
{
    return size < MOST_BYTES_AT_ONCE ? size : MOST_BYTES_AT_ONCE;
}

bool sinew_os_read(os_file file, void *data, size_t size, size_t *moved)
{
    ssize_t count;
    do
        count = read((int)file, data, at_once(size));
    while (count < 0 && errno == EINTR);
    *moved = count > 0 ? (size_t)count : 0;
    return count >= 0;
}

bool sinew_os_write(os_file file, const void *data, size_t size, size_t *moved)
{
    const ssize_t count = write((int)file, data, at_once(size));
    *moved = count > 0 ? (size_t)count : 0;
    return count >= 0 || errno == EINTR;
}

bool sinew_os_sync(os_file file)
{
    while (fsync((int)file) != 0)
        if (errno != EINTR)
            return errno == EINVAL || errno == ENOTSUP; /* the file system has no such thing */
    return true;
}

void sinew_os_close(os_file file)
{
    const int cause = errno;
    close((int)file);
    errno = cause;
}
#endif
