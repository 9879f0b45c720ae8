/* Counts in messages. */
#ifndef SINEW_IO_COUNTED_H
#define SINEW_IO_COUNTED_H

/* Two arguments for a format such as "%u %s": the count, and the words that agree with it. */
#define COUNTED(count, one, many) (count), ((count) == 1 ? (one) : (many))

#endif
