#include "derby/board/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "derby/board/grid.h"
#include "derby/board/hash.h"
#include "derby/board/parse.h"

typedef struct {
    mb_module module; // only its name and file
    const char *text;
} source;

static bool name_source(source *named, mb_module_text text, mb_error *error)
{
    const char *slash = strrchr(text.file, '/'), *name = slash ? slash + 1 : text.file;
    const char *dot = strrchr(name, '.');
    int length = dot ? (int)(dot - name) : (int)strlen(name);
    *named = (source){.text = text.text};
    (void)snprintf(named->module.file, sizeof named->module.file, "%s", text.file);
    (void)snprintf(named->module.name, sizeof named->module.name, "%.*s", length, name);
    return (length > 0 && length < (int)sizeof named->module.name) ||
           mb_fail(error, MB_BAD_INPUT, "%s: a module's name must have 1 to %zu bytes", text.file,
                   sizeof named->module.name - 1);
}

// Keeps the sources in order of name.
static bool add_source(source *sources, int *count, mb_module_text text, mb_error *error)
{
    source named;
    if (!name_source(&named, text, error))
        return false;
    int at = 0;
    while (at < *count && strcmp(sources[at].module.name, named.module.name) < 0)
        at++;
    if (at == *count || strcmp(sources[at].module.name, named.module.name) != 0) {
        if (*count == MB_MAX_MODULES)
            return mb_fail(error, MB_BAD_INPUT, "a tower can have at most %d modules",
                           MB_MAX_MODULES);
        memmove(sources + at + 1, sources + at, (*count - at) * sizeof *sources);
        ++*count;
    }
    sources[at] = named;
    return true;
}

static uint64_t hash_module(const mb_library *library, const mb_module *module)
{
    uint64_t hash = mb_hash_bits(module->height, module->place);
    for (int i = 0; i < module->segment_count; i++) {
        const mb_segment *segment = &library->segments.items[module->first_segment + i];
        hash = mb_hash_pair(hash, segment->a.x, segment->a.y);
        hash = mb_hash_pair(hash, segment->b.x, segment->b.y);
    }
    return hash;
}

static bool fill(mb_library *library, const mb_module_text *texts, int count, mb_error *error)
{
    source sources[MB_MAX_MODULES];
    int distinct = 0;
    for (int i = 0; i < count; i++)
        if (!add_source(sources, &distinct, texts[i], error))
            return false;
    for (int i = 0; i < distinct; i++) {
        mb_module module = sources[i].module;
        if (!mb_parse_module(library, &module, sources[i].text, error))
            return false;
        module.hash = hash_module(library, &module);
        library->hash = mb_hash_bits(library->hash, module.hash);
        size_t size = strlen(sources[i].text) + 1;
        if (!mb_reserve(&library->modules, i + 1) || !(module.text = malloc(size)))
            return mb_out_of_memory(error);
        memcpy(module.text, sources[i].text, size);
        library->modules.items[library->modules.count++] = module;
    }
    return mb_build_grid(library) || mb_out_of_memory(error);
}

mb_library *mb_library_create(const mb_module_text *texts, int count, mb_error *error)
{
    mb_library *library = calloc(1, sizeof *library);
    if (library ? fill(library, texts, count, error) : mb_out_of_memory(error))
        return library;
    mb_library_destroy(library);
    return NULL;
}

mb_library *mb_library_builtin(mb_error *error)
{
    return mb_library_create(mb_builtin_modules, mb_builtin_module_count, error);
}

mb_library *mb_library_single(const mb_library *library, int module, mb_error *error)
{
    const mb_module *chosen = &library->modules.items[module];
    return mb_library_create(&(mb_module_text){chosen->file, chosen->text}, 1, error);
}

void mb_library_destroy(mb_library *library)
{
    if (!library)
        return;
    for (int i = 0; i < library->modules.count; i++)
        free(library->modules.items[i].text);
    free(library->modules.items);
    free(library->props.items);
    free(library->segments.items);
    free(library->cells.items);
    free(library->near.items);
    free(library);
}
