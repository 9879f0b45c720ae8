/* What `sinew retarget` says of its work. */
#ifndef SINEW_CLI_RETARGET_REPORT_H
#define SINEW_CLI_RETARGET_REPORT_H

#include "app.h"

typedef struct retarget_report {
    const sinew_model *motion, *character;
    const sinew_retarget *retarget;
    const sinew_scene *result; /* whose last clips are the new ones */
    const sinew_retarget_fit *fits;
    uint32_t clip_count;
    const char *output;
    json_t *warnings;
} retarget_report;

/* For people, or as JSON. False if there is no memory. */
bool print_retarget_report(const retarget_report *report, bool json);

#endif
