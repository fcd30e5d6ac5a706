// Blocks come in powers of two, and a freed one waits on a list for the next request of its size.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAGE = 1 << 16,
    HEADER = 32, // also the alignment
    SMALLEST_CLASS = 5,
    LARGEST_CLASS = 30,
};

typedef struct block {
    struct block *next;
    int size_class;
} block;

extern char __heap_base; // from the linker
static block *unused[LARGEST_CLASS + 1];
static uint64_t heap_end;

static block *header_of(void *memory)
{
    return (block *)((char *)memory - HEADER);
}

static block *carve(int size_class)
{
    if (!heap_end)
        heap_end = ((uintptr_t)&__heap_base + HEADER - 1) / HEADER * HEADER;
    uint64_t end = heap_end + HEADER + (1U << size_class);
    uint64_t pages = (end + PAGE - 1) / PAGE, present = __builtin_wasm_memory_size(0);
    if (pages > present && __builtin_wasm_memory_grow(0, pages - present) == SIZE_MAX)
        return NULL;
    block *fresh = (block *)(uintptr_t)heap_end;
    *fresh = (block){.size_class = size_class};
    heap_end = end;
    return fresh;
}

void *malloc(size_t size)
{
    if (size > 1U << LARGEST_CLASS)
        return NULL;
    int size_class = SMALLEST_CLASS;
    while (1U << size_class < size)
        size_class++;
    block *found = unused[size_class] ? unused[size_class] : carve(size_class);
    if (!found)
        return NULL;
    unused[size_class] = found->next;
    return (char *)found + HEADER;
}

void free(void *memory)
{
    if (!memory)
        return;
    block *freed = header_of(memory);
    freed->next = unused[freed->size_class];
    unused[freed->size_class] = freed;
}

// Without no_builtin, clang turns malloc and memset into a call to calloc.
__attribute__((no_builtin)) void *calloc(size_t count, size_t size)
{
    size_t bytes;
    void *memory = __builtin_mul_overflow(count, size, &bytes) ? NULL : malloc(bytes);
    return memory ? __builtin_memset(memory, 0, bytes) : NULL;
}

void *realloc(void *memory, size_t size)
{
    size_t held = memory ? 1U << header_of(memory)->size_class : 0;
    if (memory && size <= held)
        return memory;
    void *larger = malloc(size);
    if (larger && memory) {
        memcpy(larger, memory, held);
        free(memory);
    }
    return larger;
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return alignment <= HEADER ? malloc(size) : NULL;
}
