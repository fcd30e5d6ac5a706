// The race in Chipmunk2D: the same board, start, step, gravity and drag.
#include "chipmunk.h"

#include <chipmunk/chipmunk.h>
#include <stdio.h>

#include "derby/kernel/physics.h"

// Chipmunk multiplies the two shapes' values. It has no dead speed, and with this bounce its
// races last as long as ours.
#define MARBLE_ELASTICITY 0.89
#define WALL_ELASTICITY 0.3

enum {
    ITERATIONS = 1, // its fastest; the default is 10
};

static void fall(cpBody *body, cpVect gravity, cpFloat damping, cpFloat step)
{
    cpVect velocity = cpBodyGetVelocity(body);
    double drag = gravity.y / (MB_TERMINAL_SPEED * MB_TERMINAL_SPEED * MB_TERMINAL_SPEED);
    cpVect pull = cpvsub(gravity, cpvmult(velocity, drag * cpvlengthsq(velocity)));
    cpBodyUpdateVelocity(body, pull, damping, step);
}

static cpShape *add_wall(cpSpace *space, mb_point a, mb_point b)
{
    cpShape *wall = cpSegmentShapeNew(cpSpaceGetStaticBody(space), cpv(a.x, a.y), cpv(b.x, b.y), 0);
    cpShapeSetElasticity(wall, WALL_ELASTICITY);
    cpShapeSetFriction(wall, 1);
    return cpSpaceAddShape(space, wall);
}

static cpShape *add_marble(cpSpace *space, const mb_disc *disc)
{
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, 0.4 * MB_DISC_RADIUS * MB_DISC_RADIUS));
    cpBodySetPosition(body, cpv(disc->x, disc->y));
    cpBodySetVelocity(body, cpv(disc->vx, disc->vy));
    cpBodySetVelocityUpdateFunc(body, fall);
    cpShape *marble = cpCircleShapeNew(body, MB_DISC_RADIUS, cpvzero);
    cpShapeSetElasticity(marble, MARBLE_ELASTICITY);
    cpShapeSetFriction(marble, MB_WALL_FRICTION);
    return cpSpaceAddShape(space, marble);
}

// Debian's build prints a greeting the first time, which must not land in our JSON.
static cpSpace *new_space(void)
{
    FILE *results = stdout;
    stdout = stderr;
    cpSpace *space = cpSpaceNew();
    stdout = results;
    return space;
}

// Marbles leave the space at the bottom, as ours do.
static int run(cpSpace *space, cpShape **marbles, int count, float bottom)
{
    int steps = 0;
    for (int left = count; left > 0 && steps < MB_RACE_MAX_STEPS; steps++) {
        cpSpaceStep(space, MB_RACE_STEP);
        for (int i = 0; i < left; i++) {
            cpShape *marble = marbles[i];
            if (cpBodyGetPosition(cpShapeGetBody(marble)).y < bottom)
                continue;
            cpSpaceRemoveShape(space, marble);
            cpSpaceRemoveBody(space, cpShapeGetBody(marble));
            marbles[i] = marbles[--left];
            marbles[left] = marble;
        }
    }
    return steps;
}

int mb_chipmunk_race(const mb_race *race)
{
    const mb_board *board = mb_race_board(race);
    int marbles = mb_race_standing(race)->setup.marbles, count = 0;
    mb_disc discs[MB_RACE_MAX_MARBLES];
    mb_race_discs(race, discs);
    cpSpace *space = new_space();
    cpSpaceSetGravity(space, cpv(0, MB_RACE_GRAVITY));
    cpSpaceSetIterations(space, ITERATIONS);
    cpSpaceSetCollisionSlop(space, 0.01);

    cpShape *shapes[marbles + 2 + board->library->segments.count];
    for (int i = 0; i < marbles; i++)
        shapes[count++] = add_marble(space, &discs[i]);
    for (int side = 0; side < 2; side++)
        shapes[count++] = add_wall(space, (mb_point){side * MB_BOARD_WIDTH, board->top},
                                   (mb_point){side * MB_BOARD_WIDTH, board->bottom});
    for (int i = 0; i < board->library->segments.count; i++) {
        mb_segment segment = mb_board_segment(board, i);
        shapes[count++] = add_wall(space, segment.a, segment.b);
    }

    int steps = run(space, shapes, marbles, board->bottom);
    cpSpaceFree(space);
    for (int i = 0; i < count; i++) {
        if (i < marbles)
            cpBodyFree(cpShapeGetBody(shapes[i]));
        cpShapeFree(shapes[i]);
    }
    return steps;
}
