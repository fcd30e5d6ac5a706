#include <stdlib.h>

#include "derby/board/grid.h"
#include "derby/board/hash.h"
#include "derby/board/traps.h"
#include "derby/kernel/state.h"

// The starting grid. Each marble is set a little off its place, and drifting.
enum {
    START_COLUMNS = 17,
};
#define START_ROW_PITCH 0.68f
#define START_JITTER 0.05f
#define START_DRIFT 0.5f // units/s

const char *const mb_mode_names[] = {"win", "place", "exacta", NULL};

static void place_walls(mb_race *race)
{
    const mb_board *board = &race->board;
    const mb_library *library = board->library;
    float top = board->top - MB_MAX_MODULE_HEIGHT, length = board->bottom + 1 - top;
    race->walls[MB_NO_WALL] = (quad){-MB_BOARD_WIDTH, 0, 0, 1};
    race->walls[MB_LEFT_RAIL_WALL] = (quad){0, top, 0, length};
    race->walls[MB_RIGHT_RAIL_WALL] = (quad){MB_BOARD_WIDTH, top, 0, length};
    for (int i = 0; i < library->segments.count; i++) {
        mb_segment segment = mb_board_segment(board, i);
        race->walls[MB_FIRST_SEGMENT_WALL + i] =
            (quad){segment.a.x, segment.a.y, segment.b.x - segment.a.x, segment.b.y - segment.a.y};
    }
    const uint32_t **row = race->rows, *cells = library->cells.items;
    *row++ = cells + MB_RAILS_ONLY_ROW;
    for (int i = 0; i < library->modules.count; i++) {
        const mb_module *module = &library->modules.items[board->order[i]];
        for (int j = 0; j < module->height * MB_CELLS_PER_UNIT; j++)
            *row++ = cells + module->first_cell + j * MB_GRID_COLUMNS;
    }
    *row = cells + MB_RAILS_ONLY_ROW;
}

static void place_marbles(mb_race *race, mb_random *random)
{
    int count = race->result.setup.marbles;
    for (int place = 0; place < count; place++) {
        int row = place / START_COLUMNS, left = count - row * START_COLUMNS;
        float pitch = MB_BOARD_WIDTH / (left < START_COLUMNS ? left : START_COLUMNS);
        float y = -(row + 1) * START_ROW_PITCH;
        race->x[place] = (place % START_COLUMNS + 0.5f) * pitch +
                         mb_random_between(random, -START_JITTER, START_JITTER);
        race->y[place] = y + mb_random_between(random, -START_JITTER, START_JITTER);
        race->vx[place] = mb_random_between(random, -START_DRIFT, START_DRIFT);
        race->vy[place] = race->spin[place] = race->rolled[place] = 0;
        race->weight[place] = MB_RACE_GRAVITY * MB_RACE_STEP;
        race->goal[place] = race->board.finish;
        race->by_height[count - 1 - place] = (uint16_t)place;
        race->board.top = y - 2;
    }
    for (int slot = count; slot < race->slot_count; slot++)
        mb_park(race, slot);
    race->present = count;
}

static void deal_places(mb_race *race, mb_random *random)
{
    for (int entrant = 0; entrant < race->result.setup.marbles; entrant++) {
        int place = mb_random_below(random, entrant + 1);
        race->entrants[entrant] = race->entrants[place];
        race->entrants[place] = entrant;
    }
}

void mb_race_restart(mb_race *race, uint64_t seed, mb_mode mode)
{
    mb_race_result *result = &race->result;
    result->setup.seed = seed;
    result->setup.mode = mode;
    result->steps = result->finished = 0;
    result->hash = 0;
    mb_random random = {mb_hash_bits(mode, seed)};
    mb_board_shuffle(&race->board, race->board.library, &random);
    place_marbles(race, &random);
    deal_places(race, &random);
    place_walls(race);
    mb_renew_patience(race);
}

void mb_race_copy(mb_race *to, const mb_race *from)
{
    memmove(to, from, offsetof(mb_race, walls));
    place_walls(to);
}

static bool prepare(mb_race *race, const mb_library *library, int marbles)
{
    race->board.library = library;
    race->result.setup.marbles = marbles;
    race->slot_count = (marbles + MB_LANES - 1) / MB_LANES * MB_LANES;
    race->near = library->near.items;
    int last_row = library->cells.count / MB_GRID_COLUMNS;
    race->last_row = last_row;
    race->step = MB_ISA_PICK(mb_step_races, mb_best_isa());
    race->rows = malloc((last_row + 1) * sizeof *race->rows);
    race->walls = malloc((MB_FIRST_SEGMENT_WALL + library->segments.count) * sizeof *race->walls);
    return race->rows && race->walls;
}

mb_race *mb_race_create(const mb_library *library, mb_race_setup setup, mb_error *error)
{
    int marbles = setup.marbles ? setup.marbles : MB_RACE_DEFAULT_MARBLES;
    if (marbles < MB_RACE_MIN_MARBLES || marbles > MB_RACE_MAX_MARBLES) {
        mb_set_error(error, MB_BAD_INPUT, "a race has %d to %d marbles, not %d",
                     MB_RACE_MIN_MARBLES, MB_RACE_MAX_MARBLES, marbles);
        return NULL;
    }
    mb_race *race = aligned_alloc(_Alignof(mb_race), sizeof *race);
    if (race)
        memset(race, 0, sizeof *race);
    if (!race || !prepare(race, library, marbles)) {
        mb_race_destroy(race);
        (void)mb_out_of_memory(error);
        return NULL;
    }
    mb_race_restart(race, setup.seed, setup.mode);
    return race;
}

void mb_race_destroy(mb_race *race)
{
    if (!race)
        return;
    free(race->rows);
    free(race->walls);
    free(race);
}

static bool is_running(const mb_race *race)
{
    return race->present > 0 && race->result.steps < race->last_step;
}

bool mb_race_step(mb_race *race)
{
    if (!is_running(race))
        return false;
    race->step(&race, 1);
    return true;
}

static bool name_stuck_marble(const mb_race *race, mb_error *error)
{
    const mb_board *board = &race->board;
    int lowest = race->by_height[0];
    for (int i = 1; i < race->present; i++)
        if (race->y[race->by_height[i]] > race->y[lowest])
            lowest = race->by_height[i];
    int index = board->order[0];
    for (int i = 1; i < board->library->modules.count; i++)
        if (board->tops[board->order[i]] <= race->y[lowest])
            index = board->order[i];
    const mb_module *module = &board->library->modules.items[index];
    mb_point at = {race->x[lowest], race->y[lowest] - board->tops[index]};
    const mb_race_setup *setup = &race->result.setup;
    return mb_fail(error, MB_FAILED,
                   "%s:%d: %d of %d marbles stuck, the lowest at %.2f,%.2f (seed %llu, mode %s)",
                   module->file, mb_line_nearest(board->library, module, at), race->present,
                   setup->marbles, at.x, at.y, (unsigned long long)setup->seed,
                   mb_mode_names[setup->mode]);
}

bool mb_race_run_together(mb_race *const *races, int count, mb_error *error)
{
    for (;;) {
        mb_race *running[MB_RACES_TOGETHER];
        int left = 0;
        for (int i = 0; i < count && left < MB_RACES_TOGETHER; i++)
            if (is_running(races[i]))
                running[left++] = races[i];
        if (left == 0)
            break;
        running[0]->step(running, left);
    }
    for (int i = 0; i < count; i++)
        if (races[i]->present > 0)
            return name_stuck_marble(races[i], error);
    return true;
}

bool mb_race_run(mb_race *race, mb_error *error)
{
    return mb_race_run_together(&race, 1, error);
}

const mb_board *mb_race_board(const mb_race *race)
{
    return &race->board;
}

const mb_race_result *mb_race_standing(const mb_race *race)
{
    return &race->result;
}

void mb_race_discs(const mb_race *race, mb_disc *discs)
{
    for (int place = 0; place < race->result.setup.marbles; place++)
        discs[race->entrants[place]] = (mb_disc){
            .x = race->x[place],
            .y = race->y[place],
            .vx = race->vx[place],
            .vy = race->vy[place],
            .roll = race->rolled[place] * (MB_RACE_STEP / MB_DISC_RADIUS),
            .gone = race->weight[place] == 0,
        };
}

void mb_race_watch(mb_race *race, mb_touch_handler *touched, void *context)
{
    race->touched = touched;
    race->context = context;
}
