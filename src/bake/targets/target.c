#include "bake/targets/target.h"

#include "bake/targets/foreign.h"
#include "io/path.h"
#include "io/write.h"

static const bake_target *target_at(uint32_t index)
{
    static const bake_target *const layouts[] = {&sinew_openvat_target, &sinew_unity_vat_target};
    uint32_t engines = 0;
    while (sinew_engine_target(engines))
        engines++;
    return index < engines                          ? sinew_engine_target(index)
           : index - engines < SINEW_COUNT(layouts) ? layouts[index - engines]
                                                    : NULL;
}

const char *sinew_bake_target_name(uint32_t index)
{
    return target_at(index) ? target_at(index)->name : NULL;
}

const bake_target *sinew_find_target(const char *name)
{
    uint32_t index = 0;
    while (target_at(index) && strcmp(target_at(index)->name, name) != 0)
        index++;
    return target_at(index);
}

bool sinew_target_add_file(const target_job *job, const char *name, sinew_bytes contents)
{
    const char *path = sinew_path_join(job->scratch, job->folder, name);
    return path && sinew_write_file(job->scratch->context, path, &contents, 1) &&
           SINEW_PUSH(job->scratch, &job->files->extras, name);
}
