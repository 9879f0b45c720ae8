/* The file system, as POSIX and Windows both have it. Paths are UTF-8, and a call that fails leaves
 * the cause in errno. */
#ifndef SINEW_IO_SYSTEM_FILES_H
#define SINEW_IO_SYSTEM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether paths may start with a drive or a server, and have backslashes between their parts. */
#ifdef _WIN32
enum { OS_HAS_DRIVES = true };
#else
enum { OS_HAS_DRIVES = false };
#endif

typedef struct os_path {
    char text[4096];
} os_path;

typedef enum os_kind {
    OS_ABSENT, /* or out of reach, as errno tells */
    OS_FILE,
    OS_FOLDER,
    OS_LINK,
    OS_STREAM /* a pipe or a device */
} os_kind;

/* Of what the path leads to, and of the entry itself. */
os_kind sinew_os_kind(const char *path);
os_kind sinew_os_own_kind(const char *path);

/* The absolute path of something that exists, with no link in it, and slashes between its parts. */
bool sinew_os_resolve(const char *path, os_path *real);

/* Visits each name but "." and "..", and fails if a visit does. A visit may remove its entry. */
typedef bool os_visitor(void *user, const char *name);
bool sinew_os_list(const char *folder, os_visitor *visit, void *user);

bool sinew_os_make_folder(const char *path);
bool sinew_os_remove_folder(const char *path);
/* Removes a link, and not what it leads to. */
bool sinew_os_remove(const char *path);
/* Replaces any file at `to`, in one step. */
bool sinew_os_rename(const char *from, const char *to);
/* Asks that the folder's names reach the disk. Not every file system can. */
void sinew_os_sync_folder(const char *path);

/* Windows and some file systems have none of these. */
bool sinew_os_make_hard_link(const char *file, const char *path);
bool sinew_os_make_link(const char *target, const char *path);
bool sinew_os_links_to(const char *path, const char *target);

typedef intptr_t os_file;
enum { OS_NO_FILE = -1 };

os_file sinew_os_open_to_read(const char *path);
os_file sinew_os_open_stream_to_write(const char *path);

/* A new file is *held* until it is closed or its process dies. Fails as EEXIST if the name is
 * taken. */
os_file sinew_os_create(const char *path);
/* Removes the file unless it is held. */
void sinew_os_remove_abandoned(const char *path);

/* A new, held file that vanishes unless it is given a name, which must be free. Only Linux can. */
os_file sinew_os_create_nameless(const char *folder);
bool sinew_os_give_name(os_file file, const char *path);

/* Gives it the permissions of the file at `path`. Fails if those forbid writing. */
bool sinew_os_inherit_access(os_file file, const char *path);

/* 0 for a stream. */
uint64_t sinew_os_size(os_file file);
/* Each may move fewer bytes than `size`. Reading moves none only at the end, and writing when a
 * signal comes. */
bool sinew_os_read(os_file file, void *data, size_t size, size_t *moved);
bool sinew_os_write(os_file file, const void *data, size_t size, size_t *moved);
/* Waits until the contents are on the disk. A write that was put off can fail here. */
bool sinew_os_sync(os_file file);
/* Leaves errno as it was. */
void sinew_os_close(os_file file);

#endif
