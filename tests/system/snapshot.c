#include "snapshot.h"

#include "base/crc32.h"
#include "io/system/files.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

static const char *describe(test_bed *bed, const char *name, bool with_hidden)
{
    const char *path = bed_path(bed, name);
    const os_kind kind = with_hidden ? sinew_os_own_kind(path) : sinew_os_kind(path);
    if (kind == OS_FILE) {
        const sinew_bytes file = bed_read(bed, path);
        return sinew_arena_format(bed->arena, "%s %08x\n", name, sinew_crc32(file.data, file.size));
    }
    if (kind != OS_FOLDER)
        return kind == OS_ABSENT ? "" : sinew_arena_format(bed->arena, "%s is a link\n", name);

    const char *text = sinew_arena_format(bed->arena, "%s/\n", name);
    struct dirent **entries;
    const int count = scandir(path, &entries, NULL, alphasort);
    assert_true(count >= 0);
    for (int i = 0; i < count; i++) {
        const char *entry = entries[i]->d_name;
        if (with_hidden ? strcmp(entry, ".") != 0 && strcmp(entry, "..") != 0 : *entry != '.')
            text = sinew_arena_format(
                bed->arena, "%s%s", text,
                describe(bed, sinew_arena_format(bed->arena, "%s/%s", name, entry), with_hidden));
        free(entries[i]);
    }
    free(entries);
    return text;
}

const char *visible_files(test_bed *bed)
{
    return describe(bed, ".", false);
}

const char *all_entries(test_bed *bed)
{
    return describe(bed, ".", true);
}

static bool remove_tree(void *folder, const char *name)
{
    os_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", (const char *)folder, name);
    return sinew_os_own_kind(path.text) == OS_FOLDER
               ? sinew_os_list(path.text, remove_tree, path.text) &&
                     sinew_os_remove_folder(path.text)
               : sinew_os_remove(path.text);
}

void empty_bed(test_bed *bed)
{
    assert_true(sinew_os_list(bed->folder, remove_tree, bed->folder));
}
