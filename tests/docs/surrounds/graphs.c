#include <sinew/sinew.h>

sinew_travel move(sinew_travel place, sinew_runner *runner, void *state, double seconds)
{
#include "block_1.h"
    return place;
}
