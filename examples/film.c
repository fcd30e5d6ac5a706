// Sorts a picture into a short, small film. Usage: film PICTURE FOLDER FILM.mp4
#include <marbles/episode.h>
#include <stdio.h>

static void show_progress(void *stream, const char *stage, double done)
{
    (void)fprintf(stream, "\r%-10s%3.0f%%", stage, 100 * done);
}

int main(int count, char **arguments)
{
    if (count != 4) {
        (void)fputs("Usage: film PICTURE FOLDER FILM.mp4\n", stderr);
        return 2;
    }
    const char *folder = arguments[2];
    marbles_setting settings[] = {
        {"picture", arguments[1]}, {"lanes", "4"}, {"rows", "4"}, {"title", "Guess"}, {NULL, NULL}};
    marbles_film_options options = {
        .path = arguments[3], .quality = MARBLES_DRAFT, .width = 90, .height = 160, .to = 1};
    marbles_job job = {.progress = show_progress, .context = stderr};

    marbles_report report;
    marbles_film film;
    marbles_error error;
    if (!marbles_episode_create(folder, settings, NULL, &error) ||
        !marbles_episode_bake(folder, &job, &report, &error) ||
        !marbles_episode_render(folder, &options, &job, &film, &error)) {
        (void)fprintf(stderr, "\n%s\n", error.message);
        return error.bad_input ? 2 : 1;
    }
    (void)fputc('\n', stderr);
    printf("%d of %d marbles right; %d frames\n", report.placed, report.marbles, film.frames);
    return 0;
}
