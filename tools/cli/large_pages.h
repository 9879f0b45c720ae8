/* An allocator that asks for large pages under large blocks, which Linux otherwise gives one small
 * page at a time. */
#ifndef SINEW_CLI_LARGE_PAGES_H
#define SINEW_CLI_LARGE_PAGES_H

#include <sinew/context.h>

enum { LARGE_PAGE = 2 << 20 };

sinew_allocator large_page_allocator(void);
/* For free. `bytes` is a multiple of LARGE_PAGE. */
void *allocate_large_pages(size_t bytes);

#endif
