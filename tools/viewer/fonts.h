/* The system's fonts, where they usually are. Each is NULL if there is none. */
#ifndef SINEW_VIEWER_FONTS_H
#define SINEW_VIEWER_FONTS_H

const char *find_font(void);
/* For Chinese, Japanese and Korean. */
const char *find_asian_font(void);

#endif
