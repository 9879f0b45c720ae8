#include "bake/make/loops_body.h"

const bake_loops sinew_bake_loops_avx2 = {farthest, bound, store_codes};
