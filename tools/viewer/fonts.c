#include "fonts.h"

#include <stddef.h>
#include <unistd.h>

static const char *first_readable(const char *const *paths)
{
    while (*paths && access(*paths, R_OK) != 0)
        paths++;
    return *paths;
}

const char *find_font(void)
{
    return first_readable((const char *[]){
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
        "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
        "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
        "/System/Library/Fonts/Supplemental/Arial.ttf",
        NULL,
    });
}

const char *find_asian_font(void)
{
    return first_readable((const char *[]){
        "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
        "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
        "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
        NULL,
    });
}
