#include "machines/cascade/run.h"

#include "machines/start.h"

#define COUNT_STEPS 8 // between counts of the marbles
#define COUNT_SECONDS ((float)COUNT_STEPS / MB_STEP_RATE)
#define SHUT_SECONDS 0.6 // while the hopper's marbles settle
#define POUR_ANGLE MB_DEGREES(55)
#define OPENING_SPEED MB_DEGREES(70) // a second
#define WIDENING_SPEED MB_DEGREES(12)
#define LEAST_FLOW 12.5f // rows a second; under this the doors open wider
#define USUAL_FLOW 13.0
#define EMPTY_RUN_SECONDS 6.0 // to start, to fall and to come to rest
#define FLOW_SECONDS 0.25f
#define ROCKING_HERTZ 0.6
#define FLOOR_LAG 0.2f   // s
#define FLOOR_LEAD 0.1f  // m; it brings the floor down to its stop
#define REST_SPEED 0.05f // m/s

bool mb_cascade_plan(const mb_bake_options *options, mb_plan *plan, mb_error *error)
{
    (void)error;
    double seconds = EMPTY_RUN_SECONDS + options->target->rows / USUAL_FLOW;
    *plan = (mb_plan){seconds, 1.15 * seconds};
    return true;
}

static mb_vec3 hopper_point(const void *layout, int marble)
{
    return mb_hopper_point(layout, marble);
}

bool mb_cascade_run_create(mb_cascade_run *run, const mb_bake_options *options, mb_error *error)
{
    *run = (mb_cascade_run){0};
    int lanes = options->target->lanes, rows = options->target->rows;
    if (lanes < MB_CASCADE_MIN_SIDE || lanes > MB_CASCADE_MAX_SIDE || rows < MB_CASCADE_MIN_SIDE ||
        rows > MB_CASCADE_MAX_SIDE || lanes * rows > MB_CASCADE_MAX_MARBLES)
        return mb_fail(error, MB_BAD_INPUT, "a cascade cannot have %d lanes and %d rows", lanes,
                       rows);
    run->layout = mb_make_cascade_layout(lanes, rows);
    mb_build_cascade(&run->layout, &run->assembly);
    run->cast = mb_assembly_cast(&run->assembly, lanes * rows, MB_CASCADE_RADIUS);
    run->cast.palette = options->target->palette;
    run->cast.painted = true;
    mb_start start = {hopper_point, &run->layout,        MB_CASCADE_JITTER,
                      NULL,         mb_cascade_surfaces, options->workers};
    mb_random random = {mb_mix(options->seed)};
    run->world = mb_start_world(&run->assembly, &run->cast, start, &random, error);
    return run->world != NULL;
}

void mb_cascade_run_destroy(mb_cascade_run *run)
{
    mb_world_destroy(run->world);
    mb_assembly_destroy(&run->assembly);
}

bool mb_is_in_bin(const mb_cascade_layout *layout, mb_vec3 position)
{
    return position.y > 0 && position.y < layout->mouth && fabsf(position.x) < layout->half_width &&
           fabsf(position.z) < MB_CASCADE_HALF_DEPTH;
}

static bool all_rest(const mb_cascade_run *run)
{
    for (int marble = 0; marble < run->cast.marble_count; marble++)
        if (mb_length(mb_world_velocity(run->world, marble)) > REST_SPEED)
            return false;
    return true;
}

static void count_marbles(mb_cascade_run *run, mb_world_view view)
{
    int before = run->released;
    run->released = run->landed = 0;
    for (int marble = 0; marble < run->cast.marble_count; marble++) {
        run->released += view.positions[marble].y < run->layout.hinges;
        run->landed += mb_is_in_bin(&run->layout, view.positions[marble]);
    }
    float rows = (float)(run->released - before) / (float)run->layout.lanes;
    run->flow += (rows - run->flow * COUNT_SECONDS) / FLOW_SECONDS;
    if (run->landed > run->most_landed) {
        run->most_landed = run->landed;
        run->last_progress = view.time;
    }
    run->finished = run->landed == run->cast.marble_count &&
                    view.drives[MB_DRIVE_FLOOR] >= run->layout.picture_height && all_rest(run);
}

// The doors only ever open, so they crush nothing, and an arch across them loses its footing.
static float door_speed(const mb_cascade_run *run, mb_world_view view)
{
    if (view.time < SHUT_SECONDS)
        return 0;
    if (view.drives[MB_DRIVE_DOORS] < POUR_ANGLE)
        return OPENING_SPEED;
    return run->flow < LEAST_FLOW ? WIDENING_SPEED : 0;
}

static float plate_speed(mb_world_view view)
{
    double turning = 2 * MB_PI * ROCKING_HERTZ;
    return (float)(MB_PLATE_STROKE / 2 * turning * mb_sin(turning * view.time));
}

// The floor makes room for the marbles that have come in.
static float floor_speed(const mb_cascade_run *run, mb_world_view view)
{
    float share = (float)run->most_landed / (float)run->cast.marble_count;
    float wanted = share * (run->layout.picture_height + FLOOR_LEAD);
    return (wanted - (float)view.drives[MB_DRIVE_FLOOR]) / FLOOR_LAG;
}

bool mb_cascade_control(mb_cascade_run *run)
{
    mb_world_view view = mb_world_look(run->world);
    if (llround(view.time * MB_STEP_RATE) % COUNT_STEPS == 0)
        count_marbles(run, view);
    run->speeds[MB_DRIVE_DOORS] = door_speed(run, view);
    run->speeds[MB_DRIVE_PLATES] = plate_speed(view);
    run->speeds[MB_DRIVE_FLOOR] = floor_speed(run, view);
    return !run->finished && view.time - run->last_progress < MB_CASCADE_STALL_SECONDS;
}
