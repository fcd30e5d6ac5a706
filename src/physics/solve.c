// One step of a shard: deals its contacts into batches and runs the sub-steps.
// Compiled for each instruction set.
#include <string.h>

#include "base/isa.h"
#include "physics/batch.h"

mb_solve_function MB_ISA_NAME(mb_solve);

typedef struct {
    batch *batches;
    void **slots;
    int marble_batches; // these come first; then those against parts
    int count;
} schedule;

// Runs the call on each batch `c`, with `with_part` a constant. Parts come last, so that they have
// the last word on where a marble goes.
#define FOR_EACH_BATCH(plan, call)                       \
    for (int index = 0; index < (plan).count; index++) { \
        batch *c = &(plan).batches[index];               \
        if (index < (plan).marble_batches) {             \
            const bool with_part = false;                \
            call;                                        \
        } else {                                         \
            const bool with_part = true;                 \
            call;                                        \
        }                                                \
    }

// Sorts the contacts by colour, padding each colour to whole batches.
static bool deal(const mb_solve_job *job, mb_contact *padding, mb_batches *scratch, schedule *plan)
{
    int colors = 0;
    for (int i = 0; i < job->contact_count; i++)
        colors = job->contacts[i].color >= colors ? job->contacts[i].color + 1 : colors;
    if (!mb_reserve(&scratch->color_starts, 2 * colors + 1))
        return false;
    int *next = scratch->color_starts.items;
    memset(next, 0, (size_t)(2 * colors + 1) * sizeof *next);
    for (int i = 0; i < job->contact_count; i++)
        next[job->contacts[i].color + (job->contacts[i].other < 0) * colors]++;
    int slots = 0;
    for (int color = 0; color < 2 * colors; color++) {
        int size = next[color];
        next[color] = slots;
        slots += (size + MB_WIDTH - 1) / MB_WIDTH * MB_WIDTH;
    }
    // The spare batch leaves room to align the others.
    if (!mb_reserve(&scratch->slots, slots) || !mb_reserve(&scratch->batches, slots / MB_WIDTH + 1))
        return false;
    *plan = (schedule){__builtin_align_up((void *)scratch->batches.items, _Alignof(batch)),
                       scratch->slots.items, next[colors] / MB_WIDTH, slots / MB_WIDTH};
    for (int i = 0; i < slots; i++)
        plan->slots[i] = padding;
    for (int i = 0; i < job->contact_count; i++)
        plan->slots[next[job->contacts[i].color + (job->contacts[i].other < 0) * colors]++] =
            &job->contacts[i];
    return true;
}

MB_INLINE void fill(batch *c, void *const contacts[MB_WIDTH], mb_body *bodies, bool with_part)
{
    void *stored[MB_WIDTH];
    for (int i = 0; i < MB_WIDTH; i++) {
        const mb_contact *contact = contacts[i];
        stored[i] = contact->impulses;
        c->a[i] = &bodies[contact->marble];
        if (!with_part)
            c->b[i] = &bodies[contact->other];
    }
    prepare(c, contacts, stored, with_part);
}

MB_INLINE void finish(const batch *c, void *const contacts[MB_WIDTH], bool with_part)
{
    wide hit_speeds = rebound(c, with_part);
    void *stored[MB_WIDTH];
    for (int i = 0; i < MB_WIDTH; i++) {
        mb_contact *contact = contacts[i];
        stored[i] = contact->impulses;
        contact->hit_speed = hit_speeds[i];
    }
    store_impulses(c, stored);
}

bool MB_ISA_NAME(mb_solve)(const mb_solve_job *job, mb_batches *scratch)
{
    mb_impulses none = 0;
    mb_contact padding = {.impulses = &none, .marble = job->dummy_body, .other = job->dummy_body};
    schedule plan;
    if (!deal(job, &padding, scratch, &plan))
        return false;
    FOR_EACH_BATCH(plan, fill(c, &plan.slots[(size_t)index * MB_WIDTH], job->bodies, with_part))

    for (int i = 0; i < job->marble_count; i++) {
        mb_body *body = &job->bodies[job->marbles[i]];
        body->previous = body->motion;
        body->motion += (mb_row){0, -MB_GRAVITY / SUBSTEP_RATE, 0, 0, 0, 0, 0, 0};
        body->shift = 0;
    }
    FOR_EACH_BATCH(plan, warm_start(c, with_part))

    for (int substep = 0; substep < SUBSTEPS; substep++) {
        FOR_EACH_BATCH(plan, solve(c, (float)substep / SUBSTEP_RATE, with_part))
        for (int i = 0; i < job->marble_count; i++) {
            mb_body *body = &job->bodies[job->marbles[i]];
            mb_row reached = body->motion;
            body->shift += reached * (1 / SUBSTEP_RATE);
            // Repeating the sub-step's change applies gravity and warm starts every contact, at
            // the cost of one pass over the marbles.
            if (substep < SUBSTEPS - 1)
                body->motion = reached + (reached - body->previous);
            body->previous = reached;
        }
    }
    FOR_EACH_BATCH(plan, finish(c, &plan.slots[(size_t)index * MB_WIDTH], with_part))
    return true;
}
