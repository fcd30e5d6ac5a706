#include "derby/names/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Returns where `count` more bytes go, or NULL.
static char *extend(mb_text *text, int count)
{
    text->failed = text->failed || !mb_reserve(&text->bytes, text->bytes.count + count + 1);
    if (text->failed)
        return NULL;
    text->bytes.count += count;
    text->bytes.items[text->bytes.count] = 0;
    return text->bytes.items + text->bytes.count - count;
}

void mb_text_add_bytes(mb_text *text, const char *bytes, int count)
{
    char *end = extend(text, count);
    if (end)
        memcpy(end, bytes, count);
}

void mb_text_add(mb_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = extend(text, count);
    if (!end)
        return;
    va_start(arguments, format);
    (void)vsnprintf(end, count + 1, format, arguments);
    va_end(arguments);
}

char *mb_text_finish(mb_text *text, mb_error *error)
{
    char *string = text->bytes.items;
    if (extend(text, 0)) {
        string = text->bytes.items;
    } else {
        free(string);
        string = NULL;
        (void)mb_out_of_memory(error);
    }
    *text = (mb_text){0};
    return string;
}

const char *mb_after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool mb_take_whole(const char **text, unsigned long long limit, unsigned long long *number)
{
    const char *at = *text;
    for (*number = 0; mb_is_digit(*at); at++) {
        *number = *number * 10 + (*at - '0');
        if (*number > limit)
            return false;
    }
    bool any = at > *text;
    *text = at;
    return any;
}
