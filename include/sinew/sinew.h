/* The whole runtime: link sinew::sinew. It needs only libc and libm. */
#ifndef SINEW_SINEW_H
#define SINEW_SINEW_H

#include "blend.h"
#include "crowd.h"
#include "graph.h"
#include "ik.h"
#include "mirror.h"
#include "model.h"
#include "ragdoll.h"
#include "retarget.h"
#include "springs.h"
#include "vat.h"

#endif
