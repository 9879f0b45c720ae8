#include "io/swap.h"

#include <errno.h>
#include <stdio.h>

/* In the draft, for a swap with links. */
#define OLD "old"       /* hard links to the old set */
#define SWITCH "switch" /* a link to OLD or SWAP_NEW */
#define SPARE "spare"   /* a link that is about to replace something */
/* And for one without. */
#define GONE "gone"     /* the old files that have moved out */
#define COMING "coming" /* SWAP_NEW, renamed when the last of them has */

os_path sinew_path_in(const char *folder, const char *name)
{
    os_path path;
    const size_t length = strlen(folder);
    if (length == 0 || snprintf(path.text, sizeof path.text, "%s%s%s", folder,
                                folder[length - 1] == '/' ? "" : "/", name) >= (int)sizeof path)
        path.text[0] = '\0';
    return path;
}

static os_path in_folder(const swap_site *site, const char *name)
{
    return sinew_path_in(site->folder.text, name);
}

static os_path in_draft(const swap_site *site, const char *name)
{
    return sinew_path_in(site->draft.text, name);
}

static os_path through_switch(const char *name)
{
    return sinew_path_in(SWAP_DRAFT "/" SWITCH, name);
}

/* A draft may have come with an asset, so no link in it is followed. */
static bool is_own_folder(const char *path)
{
    return sinew_os_own_kind(path) == OS_FOLDER;
}

static bool replace_with_link(const swap_site *site, const char *target, const char *path)
{
    const os_path spare = in_draft(site, SPARE);
    return sinew_os_make_link(target, spare.text) && sinew_os_rename(spare.text, path);
}

/* Changes nothing outside the draft. An old file that is itself a link would lead elsewhere from
 * there, so it fails for one. */
static bool prepare_links(const swap_site *site, const name_list *old)
{
    const os_path kept = in_draft(site, OLD);
    if (!sinew_os_make_folder(kept.text))
        return false;
    for (size_t i = 0; i < old->count; i++) {
        const os_path file = in_folder(site, old->items[i]);
        if (sinew_os_own_kind(file.text) != OS_FILE ||
            !sinew_os_make_hard_link(file.text, sinew_path_in(kept.text, old->items[i]).text))
            return false;
    }
    sinew_os_sync_folder(kept.text);
    return sinew_os_make_link(OLD, in_draft(site, SWITCH).text);
}

static bool link_names(const swap_site *site, const name_list *names)
{
    for (size_t i = 0; i < names->count; i++) {
        const os_path path = in_folder(site, names->items[i]),
                      target = through_switch(names->items[i]);
        if (!sinew_os_links_to(path.text, target.text) &&
            !replace_with_link(site, target.text, path.text))
            return false;
    }
    return true;
}

/* Each stage is on the disk before the next begins. */
static bool swap_by_links(const swap_site *site, const name_list *old, const name_list *new_names)
{
    sinew_os_sync_folder(site->draft.text);
    if (!link_names(site, old) || !link_names(site, new_names))
        return false;
    sinew_os_sync_folder(site->folder.text);
    if (!replace_with_link(site, SWAP_NEW, in_draft(site, SWITCH).text))
        return false;
    sinew_os_sync_folder(site->draft.text);
    return true;
}

/* It never replaces a file. */
static bool move(const char *from_folder, const char *name, const char *to_folder)
{
    const os_path to = sinew_path_in(to_folder, name);
    if (sinew_os_own_kind(to.text) == OS_ABSENT)
        return sinew_os_rename(sinew_path_in(from_folder, name).text, to.text);
    errno = EEXIST;
    return false;
}

static bool swap_in_turn(const swap_site *site, const name_list *old, const name_list *new_names)
{
    const char *folder = site->folder.text;
    const os_path gone = in_draft(site, GONE), waiting = in_draft(site, SWAP_NEW),
                  coming = in_draft(site, COMING);
    bool ok = sinew_os_make_folder(gone.text);
    for (size_t i = 0; ok && i < old->count; i++)
        ok = move(folder, old->items[i], gone.text);
    if (!ok || !sinew_os_rename(waiting.text, coming.text))
        return false;

    size_t left = new_names->count;
    while (left > 0 && move(coming.text, new_names->items[left - 1], folder))
        left--;
    if (left == 0)
        return true;
    const int cause = errno;
    while (left < new_names->count && move(folder, new_names->items[left], coming.text))
        left++;
    if (left == new_names->count)
        sinew_os_rename(coming.text, waiting.text);
    errno = cause;
    return false;
}

bool sinew_swap(const swap_site *site, const name_list *old, const name_list *new_names)
{
    return prepare_links(site, old) ? swap_by_links(site, old, new_names)
                                    : swap_in_turn(site, old, new_names);
}

typedef struct settling {
    const swap_site *site;
    os_path set; /* the folder of the draft whose files are to stay */
} settling;

static bool replace_link(void *user, const char *name)
{
    const settling *s = user;
    const os_path path = in_folder(s->site, name), file = sinew_path_in(s->set.text, name);
    if (!sinew_os_links_to(path.text, through_switch(name).text))
        return true;
    return sinew_os_rename(file.text, path.text) || (errno == ENOENT && sinew_os_remove(path.text));
}

static bool settle_links(const swap_site *site)
{
    const bool has_turned = sinew_os_links_to(in_draft(site, SWITCH).text, SWAP_NEW);
    settling s = {site, in_draft(site, has_turned ? SWAP_NEW : OLD)};
    return !is_own_folder(s.set.text) || sinew_os_list(site->folder.text, replace_link, &s);
}

static bool move_in_unless_key(void *user, const char *name)
{
    const settling *s = user;
    return strcmp(name, s->site->key) == 0 || move(s->set.text, name, s->site->folder.text);
}

static bool settle_moves(const swap_site *site)
{
    settling s = {site, in_draft(site, is_own_folder(in_draft(site, COMING).text) ? COMING : GONE)};
    return !is_own_folder(s.set.text) ||
           (sinew_os_list(s.set.text, move_in_unless_key, &s) &&
            (sinew_os_own_kind(sinew_path_in(s.set.text, site->key).text) == OS_ABSENT ||
             move(s.set.text, site->key, site->folder.text)));
}

static bool remove_within(void *folder, const char *name)
{
    return sinew_os_remove(sinew_path_in(folder, name).text);
}

static bool remove_entry(char *path)
{
    const os_kind kind = sinew_os_own_kind(path);
    if (kind == OS_FOLDER)
        return sinew_os_list(path, remove_within, path) && sinew_os_remove_folder(path);
    return kind == OS_ABSENT || sinew_os_remove(path);
}

bool sinew_swap_settle(const swap_site *site)
{
    /* COMING outlasts GONE, whose files would otherwise be moved back in. */
    static const char *const entries[] = {GONE, COMING, OLD, SWAP_NEW, SWITCH, SPARE};
    const bool has_links = sinew_os_own_kind(in_draft(site, SWITCH).text) == OS_LINK;
    if (!(has_links ? settle_links(site) : settle_moves(site)))
        return false;
    sinew_os_sync_folder(site->folder.text);
    for (size_t i = 0; i < SINEW_COUNT(entries); i++) {
        os_path entry = in_draft(site, entries[i]);
        if (!remove_entry(entry.text))
            return false;
    }
    return true;
}
