/* The state of a folder as one text, to compare with another. */
#ifndef SINEW_TESTS_SYSTEM_SNAPSHOT_H
#define SINEW_TESTS_SYSTEM_SNAPSHOT_H

#include "support/bed.h"

/* What a program finds by opening names: each file's path and checksum, at any depth. Hidden
 * entries and links to nothing are left out. */
const char *visible_files(test_bed *bed);
/* Every entry, with links as links. */
const char *all_entries(test_bed *bed);

/* Removes everything in the bed's folder. */
void empty_bed(test_bed *bed);

#endif
