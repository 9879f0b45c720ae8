/* The runtime, and everything that reads, builds, bakes or writes: link sinew::assets. */
#ifndef SINEW_ASSETS_H
#define SINEW_ASSETS_H

#include "bake.h"
#include "compile.h"
#include "diff.h"
#include "edit.h"
#include "load.h"
#include "pixels.h"
#include "record.h"
#include "sinew.h"
#include "threads.h"

#endif
