#include "render/footprint.h"

#include "render/kernel/maths.h"

// Whatever comes nearer to the eye than this many metres is taken to cover the screen.
#define NEAREST_DEPTH 0.01f
#define MAX_DISCS 16

// Everything here is in tiles, as floats.
typedef struct {
    mb_footprint *footprint;
    const Frame *frame;
    float scale; // tiles across one unit of the image plane
    float margin;
    int columns, rows;
} sketch;

// x and y in tiles, and the depth.
static vec3 project(const sketch *c, vec3 point)
{
    const Frame *frame = c->frame;
    vec3 toward = point - frame->eye.xyz;
    float depth = dot(toward, frame->forward.xyz);
    vec3 on_plane = (toward / depth - frame->corner.xyz) * (c->scale / frame->forward.w);
    return vec3(dot(on_plane, frame->right.xyz), dot(on_plane, frame->down.xyz), depth);
}

static mb_run tiles_between(const sketch *c, float low, float high, int count)
{
    return (mb_run){(int)clamp(low - c->margin, 0.0f, (float)count),
                    (int)clamp(high + c->margin + 1, 0.0f, (float)count) - 1};
}

static void start(const sketch *c, float top, float bottom)
{
    mb_footprint *footprint = c->footprint;
    footprint->rows = tiles_between(c, top, bottom, c->rows);
    for (int row = footprint->rows.first; row <= footprint->rows.last; row++)
        footprint->columns[row] = (mb_run){c->columns, -1};
}

static void cover(const sketch *c, int row, float left, float right)
{
    mb_run *run = &c->footprint->columns[row], more = tiles_between(c, left, right, c->columns);
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): start has set every row that is covered
    *run = (mb_run){min(run->first, more.first), max(run->last, more.last)};
}

static void cover_edge(const sketch *c, vec3 a, vec3 b)
{
    vec3 top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
    float rate = 1 / max(bottom.y - top.y, 1e-6f);
    mb_run rows = tiles_between(c, top.y, bottom.y, c->rows);
    for (int row = rows.first; row <= rows.last; row++) {
        float from = mix(top.x, bottom.x, saturate((row - c->margin - top.y) * rate));
        float to = mix(top.x, bottom.x, saturate((row + 1 + c->margin - top.y) * rate));
        cover(c, row, min(from, to), max(from, to));
    }
}

static void cover_box(const sketch *c, const Primitive *primitive)
{
    vec3 extent = mb_primitive_extent(primitive), corners[8];
    float top = FAR, bottom = -FAR;
    for (int i = 0; i < 8; i++) {
        vec3 corner = primitive->center.xyz;
        for (int axis = 0; axis < 3; axis++)
            corner += mb_primitive_axis(primitive, axis) * (i >> axis & 1 ? extent : -extent)[axis];
        corners[i] = project(c, corner);
        top = min(top, corners[i].y);
        bottom = max(bottom, corners[i].y);
    }
    start(c, top, bottom);
    for (int i = 0; i < 8; i++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (i & bit)
                cover_edge(c, corners[i - bit], corners[i]);
}

// A disc that holds it; z is the radius.
static vec3 ball_image(const sketch *c, vec3 center, float radius)
{
    vec3 disc = project(c, center);
    // Off the axis a ball's image is an ellipse, longer by the secant of the angle.
    float secant = (length(center - c->frame->eye.xyz) + radius) / disc.z;
    disc.z = c->scale * radius * secant / max(disc.z - radius, NEAREST_DEPTH);
    return disc;
}

static void cover_disc(const sketch *c, vec3 disc)
{
    mb_run rows = tiles_between(c, disc.y - disc.z, disc.y + disc.z, c->rows);
    for (int row = rows.first; row <= rows.last; row++) {
        float rise = max(abs(row + 0.5f - disc.y) - 0.5f - c->margin, 0.0f);
        float half = sqrt(max(square(disc.z) - square(rise), 0.0f));
        cover(c, row, disc.x - half, disc.x + half);
    }
}

// A row of discs along the path, each grown to fill the waist between it and the next.
static void cover_ball(const sketch *c, const Primitive *primitive)
{
    float radius = primitive->size.x;
    float longer = max(length(primitive->shift[0].xyz), length(primitive->shift[1].xyz));
    int steps = longer < 0.05f * radius ? 0 : (int)min(2 * longer / radius + 1, (float)MAX_DISCS);
    radius = steps ? sqrt(square(radius) + square(0.5f * longer / steps)) : radius + longer;
    vec3 discs[2 * MAX_DISCS + 1];
    float top = FAR, bottom = -FAR;
    for (int i = -steps; i <= steps; i++) {
        vec3 center = primitive->center.xyz +
                      primitive->shift[i > 0].xyz * (float)abs(i) / (float)max(steps, 1);
        vec3 disc = ball_image(c, center, radius);
        top = min(top, disc.y - disc.z);
        bottom = max(bottom, disc.y + disc.z);
        discs[i + steps] = disc;
    }
    start(c, top, bottom);
    for (int i = 0; i <= 2 * steps; i++)
        cover_disc(c, discs[i]);
}

static float center_depth(const Frame *frame, const Primitive *primitive)
{
    return dot(primitive->center.xyz - frame->eye.xyz, frame->forward.xyz);
}

// How far the primitive reaches from its centre along the camera's axis.
static float half_depth(const Frame *frame, const Primitive *primitive)
{
    vec3 forward = frame->forward.xyz;
    if (primitive->shape == SHAPE_SPHERE)
        return primitive->size.x + max(abs(dot(primitive->shift[0].xyz, forward)),
                                       abs(dot(primitive->shift[1].xyz, forward)));
    vec3 extent = mb_primitive_extent(primitive);
    float reach = 0;
    for (int axis = 0; axis < 3; axis++)
        reach += extent[axis] * abs(dot(mb_primitive_axis(primitive, axis), forward));
    return reach;
}

float mb_nearest_depth(const Frame *frame, const Primitive *primitive)
{
    return center_depth(frame, primitive) - half_depth(frame, primitive);
}

// How many pixels from its place a point at some depth can show, through the filter and the lens.
static float smear(const Frame *frame, float depth)
{
    float defocus = frame->lens.x * abs(1 / max(depth, NEAREST_DEPTH) - 1 / frame->lens.y);
    return PIXEL_REACH - 0.4f + defocus / frame->forward.w;
}

static sketch sketch_for(const Frame *frame, float depth, float reach)
{
    return (sketch){.frame = frame,
                    .scale = 1 / (frame->forward.w * TILE_SIZE),
                    .margin =
                        max(smear(frame, depth - reach), smear(frame, depth + reach)) / TILE_SIZE,
                    .columns = frame->tiles_across,
                    .rows = frame->tiles_down};
}

bool mb_may_show(const Frame *frame, vec3 center, float radius)
{
    float depth = dot(center - frame->eye.xyz, frame->forward.xyz);
    if (depth - radius < NEAREST_DEPTH)
        return depth + radius > 0;
    sketch c = sketch_for(frame, depth, radius);
    vec3 disc = ball_image(&c, center, radius);
    float reach = disc.z + c.margin;
    return disc.x > -reach && disc.x < c.columns + reach && disc.y > -reach &&
           disc.y < c.rows + reach;
}

void mb_find_footprint(mb_footprint *footprint, const Frame *frame, const Primitive *primitive)
{
    float depth = center_depth(frame, primitive);
    float reach = half_depth(frame, primitive);
    sketch c = sketch_for(frame, depth, reach);
    c.footprint = footprint;
    if (depth + reach < 0) {
        footprint->rows = (mb_run){0, -1};
    } else if (depth - reach < NEAREST_DEPTH) {
        start(&c, 0, c.rows);
        for (int row = 0; row < c.rows; row++)
            cover(&c, row, 0, c.columns);
    } else if (primitive->shape == SHAPE_SPHERE) {
        cover_ball(&c, primitive);
    } else {
        cover_box(&c, primitive);
    }
}

void mb_mark_footprint(bool *tiles, const Frame *frame, const Primitive *primitive)
{
    mb_footprint footprint;
    mb_find_footprint(&footprint, frame, primitive);
    for (int row = footprint.rows.first; row <= footprint.rows.last; row++) {
        mb_run run = footprint.columns[row];
        for (int column = run.first; column <= run.last; column++)
            tiles[row * frame->tiles_across + column] = true;
    }
}
