/* Living with Mesa, whose drivers serve where there is no GPU. */
#ifndef SINEW_DEVICE_MESA_H
#define SINEW_DEVICE_MESA_H

/* Mesa complains on standard error of each device that it cannot open, and of a shader cache that
 * it cannot write. This stops it; a user's own settings stand. */
void quieten_mesa(void);

#endif
