/* Replacing a set of files in a folder, all or none. Errors name the folder.
 *
 * One file of a set is its *key*: a folder that has the key has the whole set. */
#ifndef SINEW_IO_FOLDER_H
#define SINEW_IO_FOLDER_H

#include "io/swap.h"

typedef struct staged_folder {
    sinew_arena *arena;
    const char *path;
    bool exists;
    bool has_files;  /* besides hidden ones, such as .gitkeep */
    char *staging;   /* a hidden folder in which the new files are written first */
    name_list names; /* of the new files, which the caller lists, the key first */

    swap_site site;
    bool is_claimed;
    os_file lock;
} staged_folder;

/* Looks at `path`, which need not exist though its parent must, and makes the staging folder. It
 * first clears up after a writer that was killed, and fails while another is at work. */
bool sinew_folder_begin(sinew_arena *arena, const char *path, const char *key,
                        staged_folder *folder);

/* Makes the context's error name the folder, in place of the staging folder. Returns false. */
bool sinew_folder_blame(const staged_folder *folder);

/* Replaces the files named in `old`, the key first, with the new ones. Other files stay, and a new
 * name that one of them has is an error. A failure leaves the old set. */
bool sinew_folder_commit(staged_folder *folder, const name_list *old);

/* Removes the staging folder and what is left in it. Call it after any sinew_folder_begin. */
void sinew_folder_end(staged_folder *folder);

/* For readers: if a killed writer has left the folder without its key, makes one set whole. */
void sinew_folder_recover(const char *path, const char *key);

#endif
