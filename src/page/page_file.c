#include "page/page_file.h"

#include <glib.h>
#include <string.h>

#include "derby/art/bake/file.h"
#include "derby/receipt/link.h"
#include "text/text_file.h"

static void add_setting(GString *html, const char *name, const char *value)
{
    if (!value)
        return;
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_autofree char *element =
        g_markup_printf_escaped("<meta name=\"%s\" content=\"%s\">", name, valid);
    g_string_append(html, element);
}

static bool add_modules(GString *html, const mb_page_options *options, mb_error *error)
{
    g_autofree char *path = mb_bake_path(options->modules);
    g_autofree char *bake = mb_read_text_file(path, G_MAXINT, error);
    add_setting(html, "bake", bake);
    for (int i = 0; i < options->library->modules.count; i++) {
        const mb_module *module = &options->library->modules.items[i];
        g_autofree char *file = g_strconcat(module->name, ".module", NULL);
        add_setting(html, "module-file", file);
        add_setting(html, "module", module->text);
    }
    return bake != NULL;
}

char *mb_page_html(const mb_page_options *options, mb_error *error)
{
    g_autofree char *fragment = mb_link_write(options->card, options->library, "", error);
    if (!fragment)
        return NULL;
    const char *rest = strchr(strstr(mb_blank_page, MB_PAGE_SIGN), '>') + 1;
    g_autoptr(GString) html = g_string_new_len(mb_blank_page, rest - mb_blank_page);
    add_setting(html, "race", fragment);
    add_setting(html, "theme", options->theme);
    add_setting(html, "base-url", options->base_url);
    if (options->modules && !add_modules(html, options, error))
        return NULL;
    return g_strconcat(html->str, rest, NULL);
}
