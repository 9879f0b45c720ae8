#include "watch.h"

#include <stdlib.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* All zeros for a file that is absent. */
typedef struct stamp {
    int64_t inode, size, seconds, nanoseconds;
} stamp;

struct watched_file {
    stamp known, latest;
};

static stamp stamp_of(const char *path)
{
    struct stat s;
    return stat(path, &s) == 0
               ? (stamp){(int64_t)s.st_ino, s.st_size, s.st_mtim.tv_sec, s.st_mtim.tv_nsec}
               : (stamp){0};
}

static bool differ(stamp a, stamp b)
{
    return memcmp(&a, &b, sizeof a) != 0;
}

void watch_add(watch *w, const char *path)
{
    if (text_list_has(&w->paths, path))
        return;
    const stamp now = stamp_of(path);
    w->files = grow_block(w->files, w->paths.count + 1, sizeof *w->files);
    w->files[w->paths.count] = (struct watched_file){now, now};
    text_list_add(&w->paths, path);
}

void watch_clear(watch *w)
{
    text_list_clear(&w->paths);
    free(w->files);
    w->files = NULL;
}

bool watch_poll(watch *w)
{
    bool changed = false, settled = true;
    for (uint32_t i = 0; i < w->paths.count; i++) {
        const stamp now = stamp_of(w->paths.items[i]);
        settled = settled && !differ(now, w->files[i].latest);
        changed = changed || (differ(now, w->files[i].known) && differ(now, (stamp){0}));
        w->files[i].latest = now;
    }
    for (uint32_t i = 0; changed && settled && i < w->paths.count; i++)
        w->files[i].known = w->files[i].latest;
    return changed && settled;
}
