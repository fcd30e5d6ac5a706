// A person may have several marbles, and stands where the best of them does.
#include <string.h>

#include "derby/art/show.h"

void mb_show_name_marbles(mb_show *show, const char *const *names)
{
    for (int marble = 0, people = 0; marble < show->count; marble++) {
        mb_runner *runner = &show->runners[marble];
        runner->person = 0;
        while (strcmp(names[runner->person], names[marble]) != 0)
            runner->person++;
        runner->look = runner->person < marble ? show->runners[runner->person].look
                                               : mb_default_look(people++);
    }
}

int mb_show_standings(const mb_show *show, int marbles[MB_RACE_MAX_MARBLES])
{
    bool listed[MB_RACE_MAX_MARBLES] = {0};
    int people = 0;
    for (int place = 0; place < show->count; place++) {
        int marble = show->ranking[place], person = show->runners[marble].person;
        if (!listed[person])
            marbles[people++] = marble;
        listed[person] = true;
    }
    return people;
}
