// Pours 400 marbles into a box, and says how high the heap is once it has settled.
#include <marbles/marbles.h>
#include <stdio.h>

enum {
    COUNT = 400,
    SECONDS = 6
};

// A metre square inside, with its floor at height 0.
static const marbles_part box[] = {
    {.position = {0, -0.05f, 0}, .half_size = {0.6f, 0.05f, 0.6f}},
    {.position = {-0.55f, 1, 0}, .half_size = {0.05f, 1, 0.6f}},
    {.position = {0.55f, 1, 0}, .half_size = {0.05f, 1, 0.6f}},
    {.position = {0, 1, -0.55f}, .half_size = {0.6f, 1, 0.05f}},
    {.position = {0, 1, 0.55f}, .half_size = {0.6f, 1, 0.05f}},
};

int main(void)
{
    // Layers of 5 by 5, staggered so that they tumble.
    marbles_vec3 positions[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int column = i % 5, row = i / 5 % 5, layer = i / 25;
        positions[i] = (marbles_vec3){0.12f * (column - 2) + 0.02f * (layer % 3),
                                      0.12f * (layer + 1), 0.12f * (row - 2) + 0.03f * (layer % 2)};
    }

    marbles_options options = {
        .marble_count = COUNT, .positions = positions, .part_count = 5, .parts = box};
    marbles_error error;
    marbles_world *world = marbles_create(&options, &error);
    bool running = world != NULL;
    while (running && marbles_get_status(world).time < SECONDS)
        running = marbles_step(world, NULL, &error);

    if (running) {
        int inside = 0;
        float top = 0;
        marbles_marble marble;
        for (int i = 0; marbles_get_marble(world, i, &marble); i++) {
            inside += marble.pose.position.y > 0;
            top = marble.pose.position.y > top ? marble.pose.position.y : top;
        }
        printf("%d marbles are in the box, the highest at %.2f m\n", inside, top);
    } else {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    marbles_destroy(world);
    return running ? 0 : 1;
}
