// volk opens the Vulkan loader when it is first asked for, so the program starts without one.
#define VOLK_IMPLEMENTATION
#include <volk.h>
