#include "blender.h"

#include "builder.h"
#include "interrupt.h"
#include "peek.h"
#include "system.h"
#include "words.h"

#include <embedded_scripts.h>
#include <errno.h>
#include <stdlib.h>

bool is_blend_file(const char *path)
{
    char start[8] = "";
    const size_t size = read_start(path, start, sizeof start - 1);
    /* One that Blender compressed starts as gzip or Zstandard does, and only its name tells. */
    bool compressed = size >= 4 && (memcmp(start, "\x1F\x8B", 2) == 0 ||
                                    memcmp(start, "\x28\xB5\x2F\xFD", 4) == 0);
    return strcmp(start, "BLENDER") == 0 ||
           (compressed && find_extension(path, ".blend|.blend1") >= 0);
}

/* A temporary folder, and the two files that Blender may leave in it. */
typedef struct exchange {
    char *folder, *target, *complaint;
} exchange;

static bool run_blender(const char *program, const char *source, const exchange *x, bool *succeeded)
{
    const char *const words[] = {program,
                                 "--background",
                                 "--factory-startup",
                                 "--disable-autoexec",
                                 "-noaudio",
                                 "--python-exit-code",
                                 "1",
                                 "--python-expr",
                                 script_blender_export_py,
                                 "--",
                                 source,
                                 x->target,
                                 x->complaint,
                                 NULL};
    return run_quietly(words, succeeded);
}

/* Read from memory, so that messages name the user's file and not the temporary one. */
static sinew_scene *read_export(sinew_context *context, const char *path,
                                const sinew_load_options *options, const exchange *x, fault *why)
{
    const size_t size = (size_t)facts_of(x->target).size;
    uint8_t *bytes = malloc(size + 1);
    sinew_scene *scene = NULL;
    if (!bytes)
        fault_set(why, "%s: out of memory", path);
    else if (size == 0 || read_start(x->target, bytes, size) != size)
        fault_set(why, "%s: Blender wrote no glTF file for it", path);
    else if (!(scene = sinew_scene_read(context, (sinew_bytes){bytes, size}, path, options)))
        fault_set(why, "%s", sinew_context_error(context));
    free(bytes);
    return scene;
}

static bool export_file(const char *program, const char *path, const exchange *x, fault *why)
{
    char *source = absolute_path(path), complaint[512] = "";
    bool succeeded = false;
    const bool ran = source && run_blender(program, source, x, &succeeded);
    const int cause = errno;
    free(source);
    read_start(x->complaint, complaint, sizeof complaint - 1);
    complaint[strcspn(complaint, "\r\n")] = '\0';
    if (was_interrupted())
        return FAULT(why, "%s: reading it was interrupted", path);
    if (!ran)
        return FAULT(why,
                     "%s: a .blend file needs Blender, and '%s' could not be run (%s); install it, "
                     "set SINEW_BLENDER to its path, or export glTF from Blender",
                     path, program, strerror(cause));
    if (!succeeded)
        return FAULT(why, "%s: Blender could not export it: %s", path,
                     *complaint ? complaint : "it stopped without saying why");
    if (*complaint)
        fault_set(why, "%s: %s", path, complaint);
    return true;
}

static void discard(char *path)
{
    if (path)
        remove_path(path);
    free(path);
}

sinew_scene *load_through_blender(sinew_context *context, const char *path,
                                  const sinew_load_options *options, fault *why)
{
    char *chosen = environment_text("SINEW_BLENDER");
    exchange x = {make_temporary_folder()};
    x.target = x.folder ? build_text("%s/export.glb", x.folder) : NULL;
    x.complaint = x.target ? build_text("%s/complaint.txt", x.folder) : NULL;
    sinew_scene *scene = NULL;
    *why->text = '\0';
    if (!x.complaint)
        fault_set(why, "%s: cannot make a temporary folder: %s", path, strerror(errno));
    else if (export_file(chosen ? chosen : "blender", path, &x, why))
        scene = read_export(context, path, options, &x, why);
    discard(x.target);
    discard(x.complaint);
    discard(x.folder);
    free(chosen);
    return scene;
}
