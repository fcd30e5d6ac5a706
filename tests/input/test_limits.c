// One step past each limit of docs/limits.md. The refusal says what the limit is.
#include "base/array.h"
#include "cli/shell.h"

#define NEW "marbles new e --picture procedural:sunset "
#define SORT "marbles sort procedural:sunset -o f.mp4 "
#define RACE_NAMES " > n.txt && marbles race --names n.txt"
#define RACE_MODULE " > m.module && marbles race --modules m.module"
#define PLAN_KEYS " > e/episode.ini && marbles plan e"

static void assert_all_refused(const char *cases[][2], int count)
{
    for (int i = 0; i < count; i++) {
        shell(2, cases[i][0]);
        if (!strstr(shell_err, cases[i][1]))
            fail_msg("`%s` said %s", cases[i][0], shell_err);
    }
}

static void limits_of_a_film(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {NEW "--lanes 97", "from 1 to 96"},
        {NEW "--rows 97", "from 1 to 96"},
        {NEW "--machine cascade --lanes 401", "from 12 to 400"},
        {NEW "--machine cascade --lanes 224 --rows 224", "at most 50000 marbles"},
        {NEW "--colors 65", "from 1 to 64"},
        {NEW "--seed 18446744073709551616", "to 18446744073709551615"},
        {NEW "--max-length 3601", "to 3600"},
        {NEW "--title $(printf %0201d 0)", "at most 200 characters"},
        {"printf 'P5 22361 22361 255 ' > p.pgm && truncate -s 501M p.pgm && "
         "marbles sort p.pgm -o f.mp4",
         "limit of 500 megapixels"},
        {"seq 100000 101024 > p.txt && " NEW "--palette p.txt", "more than 1024 colours"},
        {"truncate -s 65537 p.txt && " NEW "--palette p.txt", "limit of 64 KB"},
        {"mkdir e && yes 'camera = 1 a' | head -101" PLAN_KEYS, "at most 100 keys"},
        {"yes '#' | head -32769" PLAN_KEYS, "limit of 64 KB"},
        {SORT "--size 8194x2", "from 1 to 8192"},
        {SORT "--quality reference --spp 65537", "to 65536"},
        {SORT "--workers 1025", "to 1024"},
        {"marbles render e --shard 1/1001", "1000"},
    };
    assert_all_refused(cases, MB_COUNT(cases));
}

static void limits_of_a_race(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"marbles race --marbles 501", "500"},
        {"marbles race --seed 9007199254740992", "9007199254740991"},
        {"marbles race --size 8194x200 -o r.mp4", "8192"},
        {"seq -f 'Zoë %g' 100001" RACE_NAMES, "limit of 100000 tickets"},
        {"seq 200001" RACE_NAMES, "more than 200000 rows or columns"},
        {"seq -s , 200001" RACE_NAMES, "more than 200000 rows or columns"},
        {"printf 'Ann\\n%0201d' 0" RACE_NAMES, "1 to 200 bytes"},
        {"yes Ann | marbles race --names -", "limit of 16 MB"},
        {"truncate -s 49M r.txt && marbles draw verify r.txt", "limit of 48 MB"},
        {"marbles race --link r.txt", "limit of 48 MB"},
        {"seq 2 > n.txt && marbles draw commit d --names n.txt --in 9 --source $(printf %0301d 0)",
         "1 to 300 bytes"},
        {"printf 'height 9\\nline 1,1 2,2 repeat 251 0,0 mirror'" RACE_MODULE, "500 segments"},
        {"echo height 41" RACE_MODULE, "from 3 to 40"},
        {"yes '#' | head -32769" RACE_MODULE, "limit of 64 KB"},
        {"mkdir m && touch $(seq -f m/%g.module 45) && marbles race --modules m", "64 modules"},
        {"marbles books -o b --races 100000001", "100000000"},
    };
    assert_all_refused(cases, MB_COUNT(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        inside_test(limits_of_a_film),
        inside_test(limits_of_a_race),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
