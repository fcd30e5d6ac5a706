// The least that a machine can be, to copy from; see docs/adding-a-machine.md. Columns of marbles
// stand on a shutter, which slides away and drops them into lanes. It sorts nothing, so its picture
// is painted.
#include "machines/bake.h"
#include "machines/cabinet.h"
#include "machines/start.h"

#define MAX_SIDE 12 // of the picture, in marbles
#define RADIUS 0.05f
#define PITCH 0.108f // of the lanes, and the depth of the case
#define WALL 0.004f
#define SHUTTER_SPEED 1.0f // m/s
#define SHUT_SECONDS 0.5
#define RUN_SECONDS 4.0

static const mb_surface surfaces[MB_MATERIAL_COUNT] = {
    [MB_MARBLE] = {.friction = 0.12f, .restitution = 0.3f, .rolling_resistance = 0.01f},
    [MB_GLASS] = {.friction = 0.15f, .restitution = 0.3f, .rolling_resistance = 0.01f},
    [MB_BRASS] = {.friction = 0.1f, .restitution = 0.2f, .rolling_resistance = 0.01f},
};

typedef struct {
    const mb_mosaic *target;
    float half_width, height; // of the picture; the shutter is at that height
    mb_assembly assembly;
    mb_cast cast;
    mb_world *world;
    float shutter_speed;
} drop;

static void build(drop *self)
{
    mb_assembly *assembly = &self->assembly;
    float x = self->half_width, y = self->height, z = PITCH / 2, top = 2 * y + 4 * RADIUS;
    for (int fin = 0; fin <= self->target->lanes; fin++)
        mb_add_box(assembly, MB_BRASS, (mb_pose){MB_X * ((float)fin * PITCH - x), MB_NO_ROTATION},
                   MB_VEC3(-WALL / 2, 0, -z), MB_VEC3(WALL / 2, top, z));
    for (int side = -1; side <= 1; side += 2)
        mb_add_box(assembly, MB_GLASS, MB_WORLD_FRAME, MB_VEC3(-x, 0, side * (z - WALL / 2)),
                   MB_VEC3(x, top, side * (z + WALL / 2)));
    mb_add_box(assembly, MB_BRASS, MB_WORLD_FRAME, MB_VEC3(-x, -RADIUS, -z), MB_VEC3(x, 0, z));
    int motor = mb_add_drive(assembly, (mb_drive){PITCH, MB_USUAL_STALL_FORCE});
    mb_add_box(assembly, MB_BRASS, MB_WORLD_FRAME, MB_VEC3(-x, y, -z), MB_VEC3(x, y + WALL, z))
        ->motion = (mb_motion){.kind = MB_SLIDE, .axis = -MB_Z, .drive = motor, .gear = 1};

    mb_cabinet cabinet = {mb_assembly_bounds(assembly), 1, x, y, z + WALL, -2 * PITCH, z + WALL};
    mb_add_carcass(assembly, &cabinet);
    mb_add_landmark(assembly, "shutter", MB_VEC3(-x, y - RADIUS, -z), MB_VEC3(x, y + RADIUS, z));
    mb_add_landmark(assembly, "picture", MB_VEC3(-x, 0, -z), MB_VEC3(x, y, z));
}

static mb_vec3 starting_place(const void *machine, int marble)
{
    const drop *self = machine;
    int lane = marble % self->target->lanes, layer = marble / self->target->lanes;
    return MB_VEC3((lane + 0.5f) * PITCH - self->half_width,
                   self->height + (layer + 0.6f) * 2.02f * RADIUS, 0);
}

static bool control(void *run, double *done)
{
    drop *self = run;
    double time = mb_world_look(self->world).time;
    self->shutter_speed = time < SHUT_SECONDS ? 0 : SHUTTER_SPEED;
    *done = time / RUN_SECONDS;
    return time < RUN_SECONDS;
}

static bool read_result(void *run, mb_recorder *recorder, mb_bake_result *result, mb_error *error)
{
    const drop *self = run;
    const mb_mosaic *target = self->target;
    *result = mb_begin_result(self->world, &self->cast, target->lanes, target->rows);
    if (!result->picture.cells)
        return mb_out_of_memory(error);
    uint8_t colors[MAX_SIDE * MAX_SIDE] = {0};
    for (int marble = 0; marble < result->marbles; marble++) {
        mb_vec3 at = mb_world_look(self->world).positions[marble];
        int lane = (int)floorf((at.x + self->half_width) / PITCH);
        int row = (int)floorf((self->height - at.y) / (2 * RADIUS));
        if (lane < 0 || lane >= target->lanes || row < 0 || row >= target->rows)
            continue;
        int cell = row * target->lanes + lane;
        colors[marble] = result->picture.cells[cell] = target->cells[cell];
        result->landed++;
    }
    return mb_recorder_paint(recorder, colors, error);
}

static bool bake(const mb_bake_options *options, const char *folder, mb_progress progress,
                 mb_bake_result *result, mb_error *error)
{
    *result = (mb_bake_result){0};
    const mb_mosaic *target = options->target;
    drop self = {target, .half_width = (float)target->lanes * PITCH / 2,
                 .height = (float)target->rows * 2 * RADIUS};
    build(&self);
    self.cast = mb_assembly_cast(&self.assembly, target->lanes * target->rows, RADIUS);
    self.cast.palette = target->palette;
    self.cast.painted = true;
    mb_start start = {starting_place, &self, .jitter = 0.0004f, .surfaces = surfaces,
                      .workers = options->workers};
    mb_random random = {mb_mix(options->seed)};
    self.world = mb_start_world(&self.assembly, &self.cast, start, &random, error);
    mb_running_machine machine = {&self,      control,    read_result,
                                  &self.cast, self.world, .speeds = &self.shutter_speed};
    bool baked = self.world && mb_record_run(machine, folder, progress, result, error);
    mb_world_destroy(self.world);
    mb_assembly_destroy(&self.assembly);
    return baked;
}

static float aspect(int lanes, int rows)
{
    return (float)lanes * PITCH / ((float)rows * 2 * RADIUS);
}

static bool plan(const mb_bake_options *options, mb_plan *odds, mb_error *error)
{
    (void)options, (void)error;
    *odds = (mb_plan){RUN_SECONDS, RUN_SECONDS};
    return true;
}

const mb_machine mb_drop = {
    .name = "drop",
    .painted = true,
    .lanes = {1, MAX_SIDE, .usual = 8},
    .rows = {1, MAX_SIDE, .usual = 8},
    .max_marbles = MAX_SIDE * MAX_SIDE,
    .aspect = aspect,
    .plan = plan,
    .bake = bake,
};
