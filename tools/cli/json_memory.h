/* Memory for jansson. A glTF file is hundreds of thousands of small values that die together, and
 * malloc would take a third of the time to load it. The library leaves this choice to the program,
 * because jansson has one allocator for the whole process. */
#ifndef SINEW_CLI_JSON_MEMORY_H
#define SINEW_CLI_JSON_MEMORY_H

/* Call before any JSON value is made. From then on only one thread may make or release values. */
void json_memory_install(void);

#endif
