/* Dual quaternion skinning, after Kavan, Collins, Zara and O'Sullivan, "Geometric Skinning with
 * Approximate Dual Quaternion Blending". */
#ifndef SINEW_DEFORM_DUAL_QUATERNION_H
#define SINEW_DEFORM_DUAL_QUATERNION_H

#include "deform/kernels.h"

/* Skins like the linear kernel. With `mixed`, each vertex lands between the two methods' results,
 * by the mesh's shares. */
void sinew_skin_dual_quaternion(const skin_task *task, bool mixed);

#endif
