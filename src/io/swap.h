/* Swapping one set of files in a folder for another, so that a kill at any step loses nothing.
 *
 * With links, each name first becomes a link that leads through one switch to its old file. One
 * rename turns the switch, and then the new files take the places of the links. Any program that
 * opens the names finds a whole set at every step.
 *
 * Without links, the old files move out, the key first, and the new ones in, the key last. Between
 * the two the folder has no key, until it is settled.
 *
 * Nothing here allocates, so clearing up cannot run out of memory. A failure's cause is in errno.
 */
#ifndef SINEW_IO_SWAP_H
#define SINEW_IO_SWAP_H

#include "base/arena.h"
#include "io/system/files.h"

/* The hidden folder that a swap works in, and the one within it that has the new set. */
#define SWAP_DRAFT ".sinew-draft"
#define SWAP_NEW "new"

typedef SINEW_LIST(const char *) name_list;

typedef struct swap_site {
    os_path folder, draft;
    const char *key;
} swap_site;

/* "folder/name", to be used within one expression. One that is too long is empty. */
os_path sinew_path_in(const char *folder, const char *name);

/* Each list has the key first. Success or failure, the site must then be settled. */
bool sinew_swap(const swap_site *site, const name_list *old, const name_list *new_names);

/* Finishes a swap that is past its turning point, undoes one that is not, and removes the swap's
 * files from the draft. If that fails the draft must stay, as it holds part of the set. */
bool sinew_swap_settle(const swap_site *site);

#endif
