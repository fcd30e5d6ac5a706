// What people type, reduced to the one spelling that is shown, hashed and compared.
#include <stdint.h>

#include "derby/names/text.h"

// Returns the number of bytes, or 0 for what is not UTF-8.
static int decode(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*text;
    int length = lead < 0x80 ? 1 : lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    *code = length == 1 ? lead : lead & (0xff >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (text[i] & 0x3f);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= least[length] && *code <= 0x10ffff && !surrogate ? length : 0;
}

static bool is_space(uint32_t code)
{
    return code <= ' ' || (code >= 0x7f && code <= 0xa0) || (code >= 0x2000 && code <= 0x200a) ||
           code == 0x2028 || code == 0x2029 || code == 0x202f || code == 0x3000;
}

static bool is_dropped(uint32_t code)
{
    return code == 0x200b || code == 0xfeff || (code >= 0x202a && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

// Printable ASCII, which is nearly all of most text.
static int count_plain(const char *text)
{
    int count = 0;
    while (text[count] > ' ' && text[count] < 0x7f)
        count++;
    return count;
}

bool mb_text_add_tidied(mb_text *tidy, const char *text)
{
    bool started = false, space_due = false;
    for (int length; *text; text += length) {
        uint32_t code = (unsigned char)*text;
        if (!(length = count_plain(text)) && !(length = decode(text, &code)))
            return false;
        if (is_space(code)) {
            space_due = started;
        } else if (!is_dropped(code)) {
            if (space_due)
                mb_text_add_bytes(tidy, " ", 1);
            mb_text_add_bytes(tidy, text, length);
            started = true;
            space_due = false;
        }
    }
    return true;
}
