#include <stdlib.h>
#include <string.h>

#include "page/wasm/page.h"

mb_error page_error;
mb_library *page_library;
mb_art *page_art;

static MB_ARRAY(mb_module_text) modules;

void *page_allocate(int size)
{
    void *memory = malloc(size);
    if (!memory)
        (void)mb_out_of_memory(&page_error);
    return memory;
}

void page_release(void *memory)
{
    free(memory);
}

const char *page_message(void)
{
    return page_error.message;
}

static char *copy(const char *string)
{
    mb_text text = {0};
    return page_finish(&text, string);
}

bool page_add_module(const char *file, const char *text)
{
    mb_module_text module = {copy(file), copy(text)};
    return (module.file && module.text && mb_push(&modules, module)) ||
           mb_out_of_memory(&page_error);
}

bool page_start(const char *bake)
{
    page_library = modules.count ? mb_library_create(modules.items, modules.count, &page_error)
                                 : mb_library_builtin(&page_error);
    if (page_library)
        page_art = mb_art_create(page_library, bake ? bake : mb_builtin_bake, "bake", &page_error);
    return page_art;
}

void page_add_string(mb_text *json, const char *before, const char *string)
{
    mb_text_add(json, "%s\"", before);
    for (; *string; string++) {
        if ((unsigned char)*string < ' ' || strchr("\"\\", *string))
            mb_text_add(json, "\\u%04x", *string);
        else
            mb_text_add_bytes(json, string, 1);
    }
    mb_text_add_bytes(json, "\"", 1);
}

void page_add_text(mb_text *json, const char *before, mb_text *text)
{
    char *string = mb_text_finish(text, &page_error);
    json->failed |= !string;
    page_add_string(json, before, string ? string : "");
    free(string);
}

char *page_finish(mb_text *json, const char *end)
{
    mb_text_add(json, "%s", end);
    return mb_text_finish(json, &page_error);
}
