// Runs `pile` or `heap` in a peer, and prints what `marbles bench --json` does.
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/pile.h"
#include "peer.h"
#include "physics/world.h"

typedef struct {
    mb_pile pile;
    peer_effort effort;
    peer_world *world;
    double crank; // rad
} trial;

static peer_vec plain(mb_vec3 v)
{
    return (peer_vec){v.x, v.y, v.z};
}

static int marble_count(const mb_pile *pile)
{
    return pile->boxes * pile->marbles_per_box;
}

static peer_world *create_world(const trial *t, int workers)
{
    int slab_count = t->pile.boxes * MB_PILE_PARTS_PER_BOX;
    g_autofree peer_vec *marbles = g_new(peer_vec, marble_count(&t->pile));
    g_autofree peer_slab *slabs = g_new(peer_slab, slab_count);
    for (int i = 0; i < marble_count(&t->pile); i++)
        marbles[i] = plain(mb_pile_start(&t->pile, i));
    for (int i = 0; i < slab_count; i++) {
        mb_part part = mb_pile_part(&t->pile, i);
        slabs[i] = (peer_slab){plain(part.pose.position), plain(part.half_size),
                               part.motion.kind != MB_FIXED};
    }
    peer_scene scene = {.marbles = marbles,
                        .slabs = slabs,
                        .marble_count = marble_count(&t->pile),
                        .slab_count = slab_count,
                        .radius = MB_PILE_RADIUS,
                        .gravity = MB_GRAVITY,
                        .friction = MB_PILE_FRICTION,
                        .restitution = MB_PILE_RESTITUTION,
                        .bounce_speed = 1};
    return peer_create(&scene, t->effort, workers);
}

// Where a marble's centre can be without overlapping the box.
static mb_bounds room_in(const trial *t, int box)
{
    mb_part floor = mb_pile_part(&t->pile, box * MB_PILE_PARTS_PER_BOX);
    mb_bounds slab = mb_part_bounds(&floor, mb_part_pose(&floor, &t->crank));
    float inset = floor.half_size.y + MB_PILE_RADIUS; // a floor runs to the middle of the walls
    return (mb_bounds){
        MB_VEC3(slab.low.x + inset, slab.high.y + MB_PILE_RADIUS, slab.low.z + inset),
        MB_VEC3(slab.high.x - inset, INFINITY, slab.high.z - inset)};
}

static bool run(trial *t, double seconds)
{
    for (long step = 0; step < lround(seconds * t->effort.step_rate); step++) {
        float before = room_in(t, 0).low.y;
        t->crank += (double)MB_PILE_CRANK_SPEED / t->effort.step_rate;
        if (!peer_step(t->world, room_in(t, 0).low.y - before))
            return false;
    }
    return true;
}

static int by_x(const void *a, const void *b)
{
    float left = ((const mb_vec3 *)a)->x, right = ((const mb_vec3 *)b)->x;
    return (left > right) - (left < right);
}

// Against marbles, walls and floors, as a share of a diameter.
static float max_overlap(const trial *t)
{
    const float diameter = 2 * MB_PILE_RADIUS;
    int count = marble_count(&t->pile);
    mb_vec3 *at = g_new(mb_vec3, count);
    float deepest = 0;
    for (int i = 0; i < count; i++) {
        peer_vec position = peer_position(t->world, i);
        at[i] = MB_VEC3(position.x, position.y, position.z);
        if (!isfinite(mb_length(at[i]))) {
            g_free(at);
            return INFINITY;
        }
        mb_bounds room = room_in(t, i / t->pile.marbles_per_box);
        mb_vec3 out = mb_max3(room.low - at[i], at[i] - room.high);
        deepest = mb_max(mb_max(deepest, out.x), mb_max(out.y, out.z));
    }
    qsort(at, (size_t)count, sizeof *at, by_x);
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count && at[j].x - at[i].x < diameter; j++)
            deepest = mb_max(deepest, diameter - mb_length(at[j] - at[i]));
    g_free(at);
    return deepest / diameter;
}

static bool measure(trial *t, int workers)
{
    double bytes_before = mb_peak_resident_bytes();
    t->world = create_world(t, workers);
    bool done = run(t, t->pile.settle_seconds);
    gint64 start = g_get_monotonic_time();
    done = done && run(t, t->pile.timed_seconds);
    double wall = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    double bytes = mb_peak_resident_bytes() - bytes_before;
    if (done)
        printf("{\"wall_per_sim_s\": %.4f, \"max_overlap\": %.4f, \"bytes_per_marble\": %.0f, "
               "\"workers\": %d, \"step_rate\": %d, \"iterations\": %d}\n",
               wall / t->pile.timed_seconds, max_overlap(t), bytes / marble_count(&t->pile),
               peer_workers(t->world), t->effort.step_rate, t->effort.iterations);
    peer_destroy(t->world);
    return done;
}

static bool choose_scene(int count, char **words, trial *t)
{
    if (count == 1 && g_str_equal(words[0], "pile")) {
        *t = (trial){.pile = mb_pile_scene(), .effort = peer_pile_effort};
        return true;
    }
    guint64 marbles = MB_HEAP_MARBLES;
    if (count < 1 || count > 2 || !g_str_equal(words[0], "heap") ||
        (count == 2 && !g_ascii_string_to_unsigned(words[1], 10, MB_HEAP_MIN_MARBLES,
                                                   MB_HEAP_MAX_MARBLES, &marbles, NULL)))
        return false;
    *t = (trial){.pile = mb_heap_scene((int)marbles), .effort = peer_heap_effort};
    return true;
}

int main(int argc, char **argv)
{
    int workers = 2, step_rate = 0, iterations = 0;
    const GOptionEntry options[] = {
        {"workers", 0, 0, G_OPTION_ARG_INT, &workers, "Threads (default: 2)", "N"},
        {"step-rate", 0, 0, G_OPTION_ARG_INT, &step_rate, "Steps a second (default: tuned)", "N"},
        {"iterations", 0, 0, G_OPTION_ARG_INT, &iterations, "In each step (default: tuned)", "N"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("pile | heap [5000 to 500000]");
    g_option_context_add_main_entries(context, options, NULL);
    trial t;
    if (!g_option_context_parse(context, &argc, &argv, NULL) ||
        !choose_scene(argc - 1, argv + 1, &t) || workers < 1 || step_rate < 0 || iterations < 0) {
        g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
        g_printerr("%s", help);
        return MB_BAD_INPUT;
    }
    t.effort.step_rate = step_rate ? step_rate : t.effort.step_rate;
    t.effort.iterations = iterations ? iterations : t.effort.iterations;
    if (measure(&t, workers))
        return MB_OK;
    g_printerr("the peer ran out of room for contacts\n");
    return MB_FAILED;
}
