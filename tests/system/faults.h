/* A library that stands before the C library, and makes the Nth call that changes a file go wrong.
 * It also aborts a process that gives a file its name before the contents are on the disk. */
#ifndef SINEW_TESTS_SYSTEM_FAULTS_H
#define SINEW_TESTS_SYSTEM_FAULTS_H

#include <stdbool.h>

typedef enum fault_kind {
    FAULT_FULL_DISK, /* that call fails, and so does each later one that needs room */
    FAULT_KILL,
    FAULT_INTERRUPT
} fault_kind;

typedef struct fault_plan {
    fault_kind kind;
    int step;       /* from 1; 0 for no fault */
    bool is_simple; /* the file system has no links and no nameless files, as on Windows */
} fault_plan;

/* Counts steps from now on. */
void plant_fault(fault_plan plan);
int steps_taken(void);

/* A program that preloads the library takes the three numbers of its plan from this variable. With
 * step 0 it ends by printing STEPS_LABEL and its count on standard error. */
#define FAULT_VARIABLE "SINEW_TEST_FAULT"
#define STEPS_LABEL "steps: "

#endif
