/* What the bed needs of POSIX: a temporary folder, and starting programs. */
#include "support/bed.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

bool bed_make_folder(test_bed *bed)
{
    const char *parent = getenv("TMPDIR");
    snprintf(bed->folder, sizeof bed->folder, "%s/sinew-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(bed->folder) != NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void bed_remove_folder(test_bed *bed)
{
    nftw(bed->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *take_output(test_bed *bed, const char *path)
{
    const char *text = (const char *)bed_read(bed, path).data;
    remove(path);
    return text;
}

int bed_run_words(test_bed *bed, const char *const *words)
{
    const char *out = sinew_arena_format(bed->arena, "%s.out", bed->folder);
    const char *err = sinew_arena_format(bed->arena, "%s.err", bed->folder);
    pid_t child = fork();
    if (child == 0) {
        dup2(open(out, O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
        dup2(open(err, O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
        if (chdir(bed->folder) == 0)
            execvp(words[0], (char *const *)words);
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    bed->out = take_output(bed, out);
    bed->err = take_output(bed, err);
    if (!WIFEXITED(status) || strstr(bed->err, "Sanitizer") || strstr(bed->err, "runtime error:"))
        fail_msg("%s crashed:\n%s", words[0], bed->err);
    return WEXITSTATUS(status);
}
