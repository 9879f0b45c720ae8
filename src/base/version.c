#include <sinew/base.h>

uint32_t sinew_version_number(void)
{
    return SINEW_VERSION_NUMBER;
}
