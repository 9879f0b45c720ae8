/* The names of files, as users type them and as the viewer makes them up. Each result is for free.
 */
#ifndef SINEW_VIEWER_PATHS_H
#define SINEW_VIEWER_PATHS_H

/* Without its folder and its extension. */
char *stem_of(const char *path);
/* "." for a bare name. */
char *folder_of(const char *path);
/* With the home folder in place of a leading "~/". */
char *expand_home(const char *typed);

/* "stem.ext", or else "stem-2.ext" and so on: the first that does not exist. */
char *unused_path(const char *stem, const char *extension);
/* The same, created empty so that nobody else takes it. NULL, with errno, if that fails. */
char *claim_path(const char *stem, const char *extension);

#endif
