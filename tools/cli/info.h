/* The two forms of `sinew info`. */
#ifndef SINEW_CLI_INFO_H
#define SINEW_CLI_INFO_H

#include "subjects.h"

/* NULL when memory runs out. */
json_t *describe_as_json(const app *a, const subject *s);

/* The words that both use. */
extern const char *const joint_kind_names[3];
extern const char *const topology_names[3];
extern const char *const skinning_names[4];
extern const char *const packing_names[3];

#endif
