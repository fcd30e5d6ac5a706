#include "derby/receipt/lines.h"

#include <stdlib.h>
#include <string.h>

int mb_line_length(const char *text)
{
    int length = 0;
    while (text[length] && text[length] != '\n' && text[length] != '\r')
        length++;
    return length;
}

char *mb_tidy_lines(const char *text, mb_error *error)
{
    mb_text tidy = {0}, line = {0};
    bool valid = true;
    while (*text && valid && !line.failed) {
        int length = mb_line_length(text), before = tidy.bytes.count;
        line.bytes.count = 0;
        mb_text_add_bytes(&line, text, length);
        // A chat puts fences around text that is to be kept as it is.
        valid = line.failed || !strcmp(line.bytes.items, "```") ||
                mb_text_add_tidied(&tidy, line.bytes.items);
        mb_text_add_bytes(&tidy, "\n", tidy.bytes.count > before);
        text += length + (text[length] != 0);
    }
    tidy.failed |= line.failed;
    free(line.bytes.items);
    if (valid)
        return mb_text_finish(&tidy, error);
    free(tidy.bytes.items);
    mb_set_error(error, MB_BAD_INPUT, "that is not UTF-8 text");
    return NULL;
}

bool mb_compare_lines(const char *found, const char *expected, mb_error *error)
{
    int start = 0;
    for (int i = 0; found[i] == expected[i]; i++) {
        if (!found[i])
            return true;
        if (found[i] == '\n')
            start = i + 1;
    }
    return mb_fail(error, MB_FAILED, "it says '%.*s' where its other lines give '%.*s'",
                   mb_line_length(found + start), found + start, mb_line_length(expected + start),
                   expected + start);
}

bool mb_read_digest(const char *text, mb_digest digest)
{
    int count = 0;
    for (; *text; text++) {
        if (strchr(" \t\r\n", *text))
            continue;
        if (count == MB_DIGEST_DIGITS || !strchr("0123456789abcdef", mb_ascii_lower(*text)))
            return false;
        digest[count++] = mb_ascii_lower(*text);
    }
    digest[count] = 0;
    return count == MB_DIGEST_DIGITS;
}
