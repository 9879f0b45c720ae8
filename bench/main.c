/* sinew-bench: holds each vector kernel against plain C, and times them all. */
#include "chart.h"
#include "check.h"
#include "require.h"

enum { EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: sinew-bench [--check | --spoil | --chart OUT.svg] FILE.sinew...\n\n"
    "Holds each vector kernel that this CPU has against plain C, and exits with 1 if one differs.\n"
    "Then times them. The files, up to three, are one character packed in different ways.\n\n"
    "  --check          time nothing\n"
    "  --spoil          alter results of each kernel, to show that the check can fail\n"
    "  --chart OUT.svg  also draw the times\n";

typedef struct request {
    bool check_only, spoil;
    const char *chart;
    const char *paths[MOST_FILES];
    size_t file_count;
} request;

static bool parse(char **words, request *r)
{
    for (; *words; words++) {
        if (strcmp(*words, "--check") == 0)
            r->check_only = true;
        else if (strcmp(*words, "--spoil") == 0)
            r->check_only = r->spoil = true;
        else if (strcmp(*words, "--chart") == 0 && words[1])
            r->chart = *++words;
        else if (**words != '-' && r->file_count < MOST_FILES)
            r->paths[r->file_count++] = *words;
        else
            return false;
    }
    return r->file_count > 0 && !(r->check_only && r->chart);
}

static void report_times(const lineup *files, const request *r)
{
    race result;
    fflush(stdout);
    race_run(files, r->file_count, &result);
    race_print(&result);
    if (r->chart) {
        chart_write(&result, r->chart);
        printf("Wrote %s.\n", r->chart);
    }
}

int main(int argc, char **argv)
{
    request r = {0};
    if (argc < 2 || !parse(argv + 1, &r)) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    lineup files[MOST_FILES];
    bool ok = true;
    for (size_t i = 0; i < r.file_count; i++) {
        files[i] = lineup_open(r.paths[i]);
        ok = check_kernels(&files[i], r.spoil) && ok;
    }
    if (ok && !r.check_only)
        report_times(files, &r);
    for (size_t i = 0; i < r.file_count; i++)
        lineup_close(&files[i]);
    if (!ok)
        fputs("sinew-bench: a vector kernel differs from plain C\n", stderr);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
