#ifndef CMACSIM_INPUT_H
#define CMACSIM_INPUT_H

/* For a global variable that `cmacsim cosim --load` fills: the start-up code leaves it alone. */
#define CMACSIM_INPUT __attribute__((section(".noinit"), used))

#endif
