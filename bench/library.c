// One job through the shared library's public calls, for timings.sh.
#include <marbles/episode.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LAYERS = 5,
    MARBLES_A_PEG = 10,
    STEPS_A_FRAME = MARBLES_STEP_RATE / 60,
};

static marbles_error error;

static bool create(const char *folder, const char *picture, const char *side)
{
    marbles_setting settings[] = {
        {"picture", picture}, {"lanes", side}, {"rows", side}, {"seed", "11"}, {NULL, NULL}};
    return marbles_episode_create(folder, settings, NULL, &error);
}

static bool draw_cover(const char *folder, const char *path)
{
    marbles_film_options options = {.path = path, .form = MARBLES_COVER, .cpu_only = true};
    return marbles_episode_render(folder, &options, NULL, NULL, &error);
}

// The `index`th place of a square grid with `side` places across, layer after layer.
static marbles_vec3 on_grid(int index, int side, float pitch, float lowest)
{
    int column = index % side, row = index / side % side, layer = index / side / side;
    float shift = 0.01f * (float)layer - 0.5f * pitch * (float)side;
    return (marbles_vec3){pitch * (float)column + shift, lowest + pitch * (float)layer,
                          pitch * (float)row + shift};
}

static marbles_world *create_world(int count)
{
    int side = (int)ceil(sqrt((double)count / LAYERS)), pegs = count / MARBLES_A_PEG;
    int peg_side = (int)ceil(sqrt(pegs));
    float width = 0.12f * (float)side;
    marbles_vec3 *positions = calloc(count, sizeof *positions);
    marbles_part *parts = calloc(pegs + 1, sizeof *parts);
    if (!positions || !parts)
        abort();
    for (int i = 0; i < count; i++)
        positions[i] = on_grid(i, side, 0.12f, 0.3f);
    for (int i = 0; i < pegs; i++)
        parts[i] = (marbles_part){.position = on_grid(i, peg_side, width / (float)peg_side, 0),
                                  .half_size = {0.02f, 0.1f, 0.02f}};
    parts[pegs] =
        (marbles_part){.position = {0, -0.05f, 0}, .half_size = {2 * width, 0.05f, 2 * width}};
    marbles_options options = {
        .marble_count = count, .positions = positions, .part_count = pegs + 1, .parts = parts};
    marbles_world *world = marbles_create(&options, &error);
    free(positions);
    free(parts);
    return world;
}

// Drops marbles among pegs for two seconds, and reads every one in each frame, as a game would.
static bool pour(int count)
{
    marbles_world *world = create_world(count);
    bool running = world != NULL;
    float top = 0;
    for (int step = 1; running && step <= 2 * MARBLES_STEP_RATE; step++) {
        running = marbles_step(world, NULL, &error);
        if (step % STEPS_A_FRAME != 0)
            continue;
        top = 0;
        marbles_marble marble;
        for (int i = 0; marbles_get_marble(world, i, &marble); i++)
            top = fmaxf(top, marble.pose.position.y);
    }
    printf("the highest is at %.2f m\n", top);
    marbles_destroy(world);
    return running;
}

int main(int count, char **words)
{
    bool done = false;
    if (count == 5 && strcmp(words[1], "create") == 0)
        done = create(words[2], words[3], words[4]);
    else if (count == 3 && strcmp(words[1], "bake") == 0)
        done = marbles_episode_bake(words[2], NULL, NULL, &error);
    else if (count == 4 && strcmp(words[1], "cover") == 0)
        done = draw_cover(words[2], words[3]);
    else if (count == 3 && strcmp(words[1], "pour") == 0)
        done = pour((int)strtol(words[2], NULL, 10));
    else
        (void)fputs("Usage: library create FOLDER PICTURE SIDE | bake FOLDER | cover FOLDER PNG | "
                    "pour COUNT",
                    stderr);
    if (!done)
        (void)fprintf(stderr, "%s\n", error.message);
    return !done;
}
