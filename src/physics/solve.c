// One pass over a set of contacts, in batches. Compiled for each instruction set.
#include <string.h>

#include "base/isa.h"
#include "physics/batch.h"

mb_solve_function MB_ISA_NAME(mb_solve);

enum {
    LOOKAHEAD = 2 * MB_WIDTH // slots
};

static inline batch *batches_of(const mb_contact_set *set)
{
    return __builtin_align_up((void *)set->batch_memory.items, _Alignof(batch));
}

// Makes the call on each batch `c`, with its `contacts` and its `part` side. Parts come last,
// so that they have the last word on where a marble goes.
#define FOR_EACH_BATCH(set, call)                                                              \
    do {                                                                                       \
        batch *c = batches_of(set), *end = c + (set)->marble_batches;                          \
        void **contacts = (set)->slots.items;                                                  \
        for (part_side *const part = NULL; c < end; c++, contacts += MB_WIDTH)                 \
            (call);                                                                            \
        end += (set)->part_batches;                                                            \
        for (part_side *part = (part_side *)end; c < end; c++, contacts += MB_WIDTH, part++) { \
            __builtin_assume(part != NULL);                                                    \
            (call);                                                                            \
        }                                                                                      \
    } while (0)

static inline int sort_key(const mb_contact *contact, int colors)
{
    return contact->color + (contact->other < 0 ? colors : 0);
}

// Sorts the contacts by colour, padding each colour to whole batches.
static bool deal(mb_contact_set *set)
{
    mb_contact *contacts = set->contacts.items;
    int colors = 0, count = set->contacts.count;
    for (int i = 0; i < count; i++)
        colors = contacts[i].color >= colors ? contacts[i].color + 1 : colors;
    set->marble_batches = set->part_batches = 0;
    if (!mb_reserve(&set->color_starts, 2 * colors + 1))
        return false;
    int *next = set->color_starts.items;
    memset(next, 0, (size_t)(2 * colors + 1) * sizeof *next);
    for (int i = 0; i < count; i++)
        next[sort_key(&contacts[i], colors)]++;
    int slots = 0;
    for (int color = 0; color < 2 * colors; color++) {
        int size = next[color];
        next[color] = slots;
        slots += (size + MB_WIDTH - 1) / MB_WIDTH * MB_WIDTH;
    }
    int batches = slots / MB_WIDTH, part_batches = batches - next[colors] / MB_WIDTH;
    size_t size = (size_t)batches * sizeof(batch) + (size_t)part_batches * sizeof(part_side);
    int padded = slots + 2 * LOOKAHEAD + MB_WIDTH;
    // The spare row leaves room to align the batches.
    if (!mb_reserve(&set->slots, padded) ||
        !mb_reserve(&set->batch_memory, (int)(size / sizeof(mb_row)) + 1))
        return false;
    set->marble_batches = batches - part_batches;
    set->part_batches = part_batches;
    set->padding.impulses = &set->padding_impulses;
    for (int i = 0; i < padded; i++)
        set->slots.items[i] = &set->padding;
    for (int i = 0; i < count; i++)
        set->slots.items[next[sort_key(&contacts[i], colors)]++] = &contacts[i];
    return true;
}

// The contacts of a batch are far apart in memory, and so are the links that hold their impulses.
MB_INLINE void prefetch_ahead(void *const *contacts)
{
    for (int i = 0; i < MB_WIDTH; i++) {
        __builtin_prefetch(contacts[2 * LOOKAHEAD + i]);
        __builtin_prefetch(((const mb_contact *)contacts[LOOKAHEAD + i])->impulses);
    }
}

MB_INLINE void start(batch *c, part_side *part, void *const contacts[MB_WIDTH], mb_contact_set *set,
                     mb_body *bodies)
{
    prefetch_ahead(contacts);
    void *stored[MB_WIDTH], *parts[MB_WIDTH];
    for (int i = 0; i < MB_WIDTH; i++) {
        const mb_contact *contact = contacts[i];
        bool unused = contact == &set->padding;
        stored[i] = contact->impulses;
        c->a[i] = unused ? &set->padding_body : &bodies[contact->marble];
        if (part)
            parts[i] =
                unused ? &set->padding_part : &set->part_contacts.items[contact->part_contact];
        else
            c->b[i] = unused ? &set->padding_body : &bodies[contact->other];
    }
    prepare(c, part, contacts, stored, parts);
    warm_start(c, part);
}

MB_INLINE void finish(const batch *c, const part_side *part, const grip *g,
                      void *const contacts[MB_WIDTH])
{
    wide hit_speeds = rebound(c, part, g);
    prefetch_ahead(contacts);
    void *stored[MB_WIDTH];
    for (int i = 0; i < MB_WIDTH; i++) {
        mb_contact *contact = contacts[i];
        stored[i] = contact->impulses;
        contact->hit_speed = hit_speeds[i];
    }
    store_impulses(c, stored);
}

static void start_bodies(const mb_contact_set *set, mb_body *bodies)
{
    for (int i = 0; i < set->marbles.count; i++) {
        mb_body *body = &bodies[set->marbles.items[i]];
        body->motion += (mb_row){0, -MB_GRAVITY / SUBSTEP_RATE, 0, 0, 0, 0, 0, 0};
        body->shift = 0;
    }
}

static void advance_bodies(const mb_contact_set *set, mb_body *bodies, bool last)
{
    for (int i = 0; i < set->marbles.count; i++) {
        mb_body *body = &bodies[set->marbles.items[i]];
        mb_row reached = body->motion;
        body->shift += reached * (1 / SUBSTEP_RATE);
        // Repeating the sub-step's change applies gravity and warm starts every contact, at the
        // cost of one pass over the marbles.
        if (!last)
            body->motion = reached + (reached - body->previous);
        body->previous = reached;
    }
}

bool MB_ISA_NAME(mb_solve)(mb_contact_set *set, int pass, mb_body *bodies,
                           const mb_surface *between_marbles)
{
    mb_half_row row = mb_surface_row(*between_marbles);
    const grip marbles = make_grip((wide4){{row.x, row.y, row.z}, row.w});
    if (pass == MB_PASS_START) {
        if (!deal(set))
            return false;
        start_bodies(set, bodies);
        FOR_EACH_BATCH(set, start(c, part, contacts, set, bodies));
    } else if (set->batch_memory.items && pass == MB_PASS_FINISH) {
        FOR_EACH_BATCH(set, finish(c, part, part ? &part->grip : &marbles, contacts));
    } else if (set->batch_memory.items) {
        FOR_EACH_BATCH(set,
                       solve(c, part, part ? &part->grip : &marbles, (float)pass / SUBSTEP_RATE));
        advance_bodies(set, bodies, pass == MB_SUBSTEPS - 1);
    }
    return true;
}
