/* glTF's BRDF in double precision, term by term as its Appendix B and the extensions for IOR,
 * specular, sheen and clearcoat give it. It shares nothing with the shaders. */
#ifndef SINEW_TESTS_KHRONOS_H
#define SINEW_TESTS_KHRONOS_H

#include "render/environment.h"

/* Unit vectors, from the surface. */
typedef struct directions {
    sinew_vec3 normal, coat_normal, view, light;
} directions;

/* Only the material's factors count. This is the BRDF times the light's cosine. */
sinew_vec3 khronos_reflected(const sinew_material *m, directions d);
sinew_vec3 khronos_emitted(const sinew_material *m, directions d);

/* What a white sheen reflects of even light. */
double khronos_sheen_albedo(double roughness, double n_v);
/* khronos_reflected, summed over light from all around. */
sinew_vec3 khronos_gathered(const sinew_material *m, directions d, environment *light);

#endif
