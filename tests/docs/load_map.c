/* load_map FILE: fails unless it is a retargeting map. The command loads one only with its rigs. */
#include <sinew/assets.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    sinew_context *context = sinew_context_create(NULL);
    sinew_rig_map *map = sinew_rig_map_load(context, argv[1]);
    const bool loaded = map != NULL;
    if (!loaded)
        fprintf(stderr, "%s\n", sinew_context_error(context));
    sinew_rig_map_destroy(map);
    sinew_context_destroy(context);
    return loaded ? 0 : 1;
}
