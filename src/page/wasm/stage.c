#include "page/wasm/page.h"

enum {
    BOOKMARKS = 64, // copies of the race, so that scrubbing back does not replay it from the start
    PODIUM = 3,     // the places that can decide a pick
};

#define PAUSE 1.6          // s of the race between the last winner and the result
#define FINISH_REACH 16.0f // board units before the line where the camera turns to the winner

static mb_show *show;
static mb_screen screen;
static mb_box minimap;
static int followed;                  // a person, or MB_NO_MARBLE
static double end;                    // s
static mb_race *bookmarks[BOOKMARKS]; // each from its share of the time, once that is reached

static void close_stage(void)
{
    mb_show_destroy(show);
    for (int i = 0; i < BOOKMARKS; i++) {
        mb_race_destroy(bookmarks[i]);
        bookmarks[i] = NULL;
    }
}

// With a pick, that marble alone wears a skin.
static void dress(const page_meet *meet, int skin, mb_text *json)
{
    const mb_contest *contest = meet->contest;
    const mb_entrant *people = contest->card->entrants.people.items;
    const char *names[MB_RACE_MAX_MARBLES];
    for (int marble = 0; marble < show->count; marble++)
        names[marble] = people[mb_contest_owner(contest, contest->heats, marble)].name;
    mb_show_name_marbles(show, names);
    for (int marble = 0; marble < show->count; marble++) {
        mb_marble_look *look = &show->runners[marble].look;
        if (meet->has_pick)
            look->skin = marble == meet->pick[0] ? skin : MB_SKIN_GLASS;
        page_add_string(json, marble ? ",{\"name\":" : "{\"name\":", names[marble]);
        mb_text_add(json, ",\"color\":%d,\"skin\":%d}", look->color, look->skin);
    }
}

char *page_open_stage(const page_meet *meet, int skin)
{
    const mb_contest *contest = meet->contest;
    mb_show *opened =
        mb_show_create(page_art, mb_contest_setup(contest, contest->heats), &page_error);
    if (!opened)
        return NULL;
    close_stage();
    show = opened;
    followed = MB_NO_MARBLE;
    end = contest->duration + PAUSE;
    int decisive = meet->has_pick ? PODIUM : contest->card->winners;
    decisive = decisive < contest->finalists ? decisive : contest->finalists;
    mb_text json = {0};
    mb_text_add(&json, "{\"won\":%.3f,\"decided\":%.3f,\"end\":%.3f,\"marbles\":[",
                contest->times[0], contest->times[decisive - 1] + PAUSE, end);
    dress(meet, skin, &json);
    return page_finish(&json, "]}");
}

void page_set_name_width(int marble, float ems)
{
    show->runners[marble].name_width = ems;
}

void page_set_screen(float width, float height, float covered, float least_em, int theme,
                     bool transparent, bool calm)
{
    screen = (mb_screen){width,          height,
                         covered,        .least_em = least_em,
                         .theme = theme, .transparent = transparent,
                         .calm = calm};
}

void page_set_minimap(float x, float y, float width, float height)
{
    minimap = (mb_box){MB_XY(x, y), MB_XY(x + width, y + height)};
}

void page_follow(int marble)
{
    followed = marble == MB_NO_MARBLE ? marble : show->runners[marble].person;
    show->drawn_time = -INFINITY; // a cut, which also shows while the race is paused
}

static int steps_of(const mb_race *race)
{
    return mb_race_standing(race)->steps;
}

static double time_of_bookmark(int index)
{
    return end * index / BOOKMARKS;
}

// Without memory for a bookmark, seeking is only slower.
static void pass_bookmarks(double time)
{
    for (int i = 1; i < BOOKMARKS && time_of_bookmark(i) < time; i++) {
        if (bookmarks[i] || time_of_bookmark(i) < show->time)
            continue;
        mb_show_seek(show, time_of_bookmark(i));
        bookmarks[i] =
            mb_race_create(page_library, mb_race_standing(show->race)->setup, &page_error);
        if (bookmarks[i])
            mb_race_copy(bookmarks[i], show->race);
    }
    mb_show_seek(show, time);
}

double page_seek(double time)
{
    page_listen(show, false);
    // The show must take a step after a bookmark, to learn where the marbles are.
    for (int i = BOOKMARKS - 1; i > 0; i--) {
        if (!bookmarks[i] || steps_of(bookmarks[i]) + 1 >= time * MB_RACE_HZ)
            continue;
        if (time < show->time || steps_of(bookmarks[i]) > steps_of(show->race))
            mb_race_copy(show->race, bookmarks[i]);
        break;
    }
    pass_bookmarks(time);
    return show->time;
}

double page_play(double seconds)
{
    page_listen(show, true);
    pass_bookmarks(show->time + seconds * mb_show_pace(show));
    return show->time;
}

// The followed person's best marble, except while the winner finishes.
static int marble_to_follow(void)
{
    float to_go = show->tower.finish - show->runners[show->ranking[0]].y;
    bool finishing = show->finished ? mb_show_pace(show) < 1 : to_go < FINISH_REACH;
    for (int place = 0; place < show->count && !finishing; place++)
        if (show->runners[show->ranking[place]].person == followed)
            return show->ranking[place];
    return MB_NO_MARBLE;
}

const mb_display *page_draw(void)
{
    show->picked = marble_to_follow();
    mb_show_draw(show, &screen);
    if (minimap.high.x > minimap.low.x)
        mb_show_minimap(show, minimap);
    return &show->display;
}

// Whoever is followed is always listed.
char *page_standings(int most)
{
    int best[MB_RACE_MAX_MARBLES], people = mb_show_standings(show, best);
    bool wanted = followed != MB_NO_MARBLE;
    mb_text json = {0};
    mb_text_add(&json, "[");
    for (int place = 0; place < people; place++) {
        int person = show->runners[best[place]].person;
        wanted &= person != followed;
        if (place < most - wanted || person == followed)
            mb_text_add(&json, "%s{\"marble\":%d,\"place\":%d,\"finished\":%s}", place ? "," : "",
                        person, place, mb_show_has_finished(show, best[place]) ? "true" : "false");
    }
    return page_finish(&json, "]");
}
