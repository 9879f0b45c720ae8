/* Replacing a set of files in a folder, all or none. Errors name the folder. */
#ifndef SINEW_IO_FOLDER_H
#define SINEW_IO_FOLDER_H

#include "base/arena.h"

typedef SINEW_LIST(const char *) name_list;

typedef struct staged_folder {
    sinew_arena *arena;
    const char *path;
    bool exists;
    bool has_files;  /* besides hidden ones, such as .gitkeep */
    char *staging;   /* a hidden folder in which the new files are written first */
    name_list names; /* of the new files, which the caller lists */
} staged_folder;

/* Looks at `path`, which need not exist though its parent must, and makes the staging folder. */
bool sinew_folder_begin(sinew_arena *arena, const char *path, staged_folder *folder);

/* Makes the context's error name the folder, in place of the staging folder. Returns false. */
bool sinew_folder_blame(const staged_folder *folder);

/* Replaces the files named in `old` with the new ones. Other files stay, and a new name that one of
 * them has is an error. A failure puts everything back.
 *
 * Where it can, the folder trades places with the staging folder, so that even a killed process
 * leaves one whole set. Otherwise files move in turn: the first of `old` leaves first, and the
 * first of the new ones comes last. */
bool sinew_folder_commit(staged_folder *folder, const name_list *old);

/* Removes the staging folder and what is left in it. Call it after any sinew_folder_begin. */
void sinew_folder_end(staged_folder *folder);

#endif
