// A small world for a test: add parts and marbles, start it, and run it.
#pragma once

#include "machines/assembly.h"
#include "testing.h"

#define RADIUS 0.05f

enum {
    MAX_MARBLES = 2200
};

typedef struct {
    mb_vec3 positions[MAX_MARBLES], velocities[MAX_MARBLES];
    mb_assembly parts;
    mb_surface surface; // of every material
    mb_world *world;
    int marbles, workers;
    float drive_speed; // of the one drive, if there is one
    float max_overlap;
    int hits;
    mb_hit last_hit;
} scene;

static inline void add_marble(scene *s, mb_vec3 position, mb_vec3 velocity)
{
    s->positions[s->marbles] = position;
    s->velocities[s->marbles++] = velocity;
}

static inline mb_part *add_box(scene *s, mb_vec3 corner, mb_vec3 opposite)
{
    return mb_add_box(&s->parts, MB_STEEL, MB_WORLD_FRAME, corner, opposite);
}

// Its top is at height 0.
static inline mb_part *add_floor(scene *s)
{
    return add_box(s, MB_VEC3(-20, -0.006f, -20), MB_VEC3(20, 0, 20));
}

static inline mb_motion add_motor(scene *s, mb_drive drive, mb_motion_kind kind, mb_vec3 axis)
{
    return (mb_motion){
        .axis = axis, .kind = kind, .drive = mb_add_drive(&s->parts, drive), .gear = 1};
}

static inline void start(scene *s)
{
    mb_surface surfaces[MB_MATERIAL_COUNT];
    for (int i = 0; i < MB_MATERIAL_COUNT; i++)
        surfaces[i] = s->surface;
    mb_error error;
    s->world = mb_world_create(&(mb_world_options){.positions = s->positions,
                                                   .velocities = s->velocities,
                                                   .beams = s->parts.beams.items,
                                                   .beam_count = s->parts.beams.count,
                                                   .parts = s->parts.parts.items,
                                                   .drives = s->parts.drives.items,
                                                   .surfaces = surfaces,
                                                   .marble_count = s->marbles,
                                                   .part_count = s->parts.parts.count,
                                                   .drive_count = s->parts.drives.count,
                                                   .marble_radius = RADIUS,
                                                   .workers = s->workers},
                               &error);
    assert_non_null(s->world);
}

static inline mb_world_view step(scene *s)
{
    mb_error error;
    assert_true(mb_world_step(s->world, &s->drive_speed, &error));
    mb_world_view view = mb_world_look(s->world);
    s->max_overlap = mb_max(s->max_overlap, view.overlap);
    s->hits += view.hit_count;
    if (view.hit_count)
        s->last_hit = view.hits[view.hit_count - 1];
    return view;
}

static inline void run(scene *s, double seconds)
{
    for (long i = 0; i < lround(seconds * MB_STEP_RATE); i++)
        step(s);
}

static inline mb_vec3 position(const scene *s, int marble)
{
    return mb_world_look(s->world).positions[marble];
}

static inline void stop(scene *s)
{
    mb_world_destroy(s->world);
    mb_assembly_destroy(&s->parts);
}
