/* The words for a bake's formats and texels, by their enumerations. */
#ifndef SINEW_BAKE_FILES_NAMES_H
#define SINEW_BAKE_FILES_NAMES_H

static const char *const sinew_bake_formats[] = {"any",       "exr",  "png8", "png16",
                                                 "png-split", "ktx2", "raw"};
static const char *const sinew_bake_texels[] = {"half", "float", "unorm8", "unorm16", "split"};

#endif
