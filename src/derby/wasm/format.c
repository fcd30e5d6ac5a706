#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    char *text;
    size_t size, length; // the length counts what did not fit
} output;

static void put(output *out, char letter)
{
    if (out->length + 1 < out->size)
        out->text[out->length] = letter;
    out->length++;
}

static void put_digits(output *out, uint64_t value, unsigned base, int width, char padding)
{
    char digits[20];
    int count = 0;
    do {
        digits[count++] = "0123456789abcdef"[value % base];
        value /= base;
    } while (value);
    for (; width > count; width--)
        put(out, padding);
    while (count > 0)
        put(out, digits[--count]);
}

static void put_fixed(output *out, double value, int decimals)
{
    uint64_t scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    if (value < 0)
        put(out, '-');
    uint64_t scaled = (uint64_t)__builtin_rint(__builtin_fabs(value) * (double)scale);
    put_digits(out, scaled / scale, 10, 0, ' ');
    if (decimals > 0) {
        put(out, '.');
        put_digits(out, scaled % scale, 10, decimals, '0');
    }
}

static int read_count(const char **format, va_list *arguments)
{
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    int count = 0;
    for (; **format >= '0' && **format <= '9'; ++*format)
        count = count * 10 + **format - '0';
    return count;
}

// Starts after the percent sign, and returns the conversion's last letter.
static const char *convert(output *out, const char *format, va_list *arguments)
{
    char padding = *format == '0' ? '0' : ' ';
    int width = read_count(&format, arguments), precision = -1;
    if (*format == '.') {
        format++;
        precision = read_count(&format, arguments);
    }
    bool wide = format[0] == 'l' && format[1] == 'l'; // long and size_t have 32 bits
    while (*format == 'l' || *format == 'z')
        format++;
    if (*format == 's') {
        for (const char *text = va_arg(*arguments, const char *); precision-- != 0 && *text; text++)
            put(out, *text);
    } else if (*format == 'd') {
        int64_t value = wide ? va_arg(*arguments, int64_t) : va_arg(*arguments, int);
        if (value < 0)
            put(out, '-');
        put_digits(out, value < 0 ? -(uint64_t)value : (uint64_t)value, 10, width, padding);
    } else if (*format == 'u' || *format == 'x') {
        put_digits(out, wide ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned),
                   *format == 'x' ? 16 : 10, width, padding);
    } else if (*format == 'f') {
        put_fixed(out, va_arg(*arguments, double), precision < 0 ? 6 : precision);
    } else if (*format == 'c') {
        put(out, (char)va_arg(*arguments, int));
    } else if (*format == '%') {
        put(out, '%');
    } else {
        __builtin_trap();
    }
    return format;
}

int vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    output out = {text, size, 0};
    for (; *format; format++) {
        if (*format == '%')
            format = convert(&out, format + 1, &arguments);
        else
            put(&out, *format);
    }
    if (size > 0)
        text[out.length < size ? out.length : size - 1] = 0;
    return (int)out.length;
}

int snprintf(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}
