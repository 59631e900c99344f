// Makes a frame of the size that is loaded into `bytes`. Fails if nothing was loaded.
#include <stdint.h>
#include <unistd.h>

volatile uint32_t tohost;
volatile uint32_t bytes = 1;
volatile uint32_t bytes_size = 1;

void _exit(int status) {
  tohost = (uint32_t)status << 1 | 1;
  for (;;) continue;
}

int main(void) {
  volatile char* frame = __builtin_alloca(bytes);  // mark: frame
  frame[0] = 0;
  return bytes != 1 && bytes_size == sizeof bytes ? 0 : 3;
}
