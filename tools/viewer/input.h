/* One thing that the user did, in GLFW's terms. */
#ifndef SINEW_VIEWER_INPUT_H
#define SINEW_VIEWER_INPUT_H

#include <sinew/base.h>

typedef enum input_kind {
    INPUT_MOVE,
    INPUT_BUTTON,
    INPUT_SCROLL,
    INPUT_KEY,
    INPUT_CHARACTER
} input_kind;

typedef struct input {
    input_kind kind;
    int code; /* the button, the key or the code point */
    int scancode, action, modifiers;
    sinew_vec2 amount; /* the pointer's place, or the scroll */
} input;

#endif
