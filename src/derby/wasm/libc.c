#include <math.h>
#include <stdlib.h>
#include <string.h>

// Keeps clang from turning a function's loop into a call to that function.
#define PLAIN __attribute__((no_builtin))

PLAIN int memcmp(const void *a, const void *b, size_t size)
{
    for (const unsigned char *p = a, *q = b; size > 0; size--, p++, q++)
        if (*p != *q)
            return *p - *q;
    return 0;
}

PLAIN size_t strlen(const char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

PLAIN int strncmp(const char *a, const char *b, size_t size)
{
    for (; size > 0; size--, a++, b++)
        if (*a != *b || !*a)
            return (unsigned char)*a - (unsigned char)*b;
    return 0;
}

PLAIN int strcmp(const char *a, const char *b)
{
    return strncmp(a, b, (size_t)-1);
}

PLAIN char *strchr(const char *text, int letter)
{
    for (; *text != (char)letter; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

PLAIN char *strrchr(const char *text, int letter)
{
    const char *last = NULL;
    do {
        if (*text == (char)letter)
            last = text;
    } while (*text++);
    return (char *)last;
}

// Clang calls this in place of strchr on a constant.
PLAIN void *memchr(const void *bytes, int byte, size_t size)
{
    for (const unsigned char *p = bytes; size > 0; size--, p++)
        if (*p == (unsigned char)byte)
            return (void *)p;
    return NULL;
}

char *getenv(const char *name)
{
    (void)name;
    return NULL;
}

static void swap(char *a, char *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static void sift(char *heap, size_t root, size_t count, size_t size,
                 int (*compare)(const void *, const void *))
{
    for (size_t child; (child = 2 * root + 1) < count; root = child) {
        if (child + 1 < count && compare(heap + child * size, heap + (child + 1) * size) < 0)
            child++;
        if (compare(heap + root * size, heap + child * size) >= 0)
            return;
        swap(heap + root * size, heap + child * size, size);
    }
}

void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    for (size_t root = count / 2; root-- > 0;)
        sift(items, root, count, size, compare);
    while (count-- > 1) {
        swap(items, (char *)items + count * size, size);
        sift(items, 0, count, size, compare);
    }
}

PLAIN double fmin(double a, double b)
{
    return a < b || isnan(b) ? a : b;
}

PLAIN double fmax(double a, double b)
{
    return a > b || isnan(b) ? a : b;
}

PLAIN float fminf(float a, float b)
{
    return a < b || isnan(b) ? a : b;
}

PLAIN float fmaxf(float a, float b)
{
    return a > b || isnan(b) ? a : b;
}
