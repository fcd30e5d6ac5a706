#include "render/scene.h"

#include "render/kernel/maths.h"
#include "render/looks.h"

// The machine's own landmark, or else all that there is at the start.
static mb_bounds machine_bounds(const mb_scene *scene)
{
    const mb_landmark *machine = mb_recording_landmark(scene->recording, "machine");
    if (machine)
        return machine->bounds;
    if (scene->primitives.count == 0)
        return (mb_bounds){-1, 1};
    mb_bounds bounds = mb_primitive_bounds(&scene->primitives.items[0]);
    for (int i = 1; i < scene->primitives.count; i++)
        bounds = mb_bounds_union(bounds, mb_primitive_bounds(&scene->primitives.items[i]));
    return bounds;
}

bool mb_scene_create(mb_scene *scene, const mb_recording *recording, int workers, mb_error *error)
{
    const mb_cast *cast = mb_recording_cast(recording);
    *scene = (mb_scene){
        .recording = recording, .workers = workers, .marble_radius = cast->marble_radius};
    if (!mb_instant_create(&scene->opening, cast, error) ||
        !mb_instant_create(&scene->middle, cast, error) ||
        !mb_instant_create(&scene->closing, cast, error) ||
        !mb_scene_expose(scene, (mb_clock){.fps = MB_USUAL_CLOCK.fps}, 0, error))
        return false;
    scene->machine = machine_bounds(scene);
    return true;
}

void mb_scene_destroy(mb_scene *scene)
{
    free(scene->primitives.items);
    mb_instant_destroy(&scene->opening);
    mb_instant_destroy(&scene->middle);
    mb_instant_destroy(&scene->closing);
}

static bool add_parts(mb_scene *scene, const mb_cast *cast)
{
    for (const mb_part *part = cast->parts; part < cast->parts + cast->part_count; part++) {
        mb_sweep sweep = {mb_part_pose(part, scene->opening.drives),
                          mb_part_pose(part, scene->middle.drives),
                          mb_part_pose(part, scene->closing.drives)};
        int first = scene->primitives.count;
        if (!mb_add_part_primitives(&scene->primitives, part, sweep))
            return false;
        for (int i = first; part->material == MB_LED && i < scene->primitives.count; i++)
            scene->primitives.items[i].color =
                extend(mb_led_radiance(scene->middle.leds[part->led]), 0);
    }
    return true;
}

// A marble's three moments are sampled together, while its keys are in the cache.
static bool add_marbles(mb_scene *scene, const mb_cast *cast, const double times[3])
{
    if (!mb_reserve(&scene->primitives, scene->primitives.count + cast->marble_count))
        return false;
    int first = scene->primitives.count;
    scene->primitives.count += cast->marble_count;
#pragma omp parallel for num_threads(scene->workers) \
    schedule(dynamic, 256) if (cast->marble_count > 256)
    for (int i = 0; i < cast->marble_count; i++) {
        mb_sweep sweep = {mb_recording_marble(scene->recording, i, times[0]),
                          mb_recording_marble(scene->recording, i, times[1]),
                          mb_recording_marble(scene->recording, i, times[2])};
        mb_color color = cast->palette.colors[cast->marble_colors[i]];
        scene->primitives.items[first + i] =
            mb_marble_primitive(cast->marble_radius, color, i, sweep);
    }
    return true;
}

// The shutter never reaches across the cut at the end of the flash.
static double moment(const mb_scene *scene, mb_clock clock, double film_time, double offset)
{
    if (film_time >= clock.flash)
        film_time = fmax(film_time + offset, clock.flash);
    return mb_clock_simulation_time(clock, film_time, mb_recording_duration(scene->recording));
}

bool mb_scene_expose(mb_scene *scene, mb_clock clock, double film_time, mb_error *error)
{
    const mb_cast *cast = mb_recording_cast(scene->recording);
    const double times[] = {moment(scene, clock, film_time, -0.25 / clock.fps),
                            moment(scene, clock, film_time, 0),
                            moment(scene, clock, film_time, 0.25 / clock.fps)};
    mb_recording_sample_parts(scene->recording, times[0], &scene->opening);
    mb_recording_sample_parts(scene->recording, times[1], &scene->middle);
    mb_recording_sample_parts(scene->recording, times[2], &scene->closing);
    scene->primitives.count = 0;
    if (!add_parts(scene, cast) || !add_marbles(scene, cast, times))
        return mb_out_of_memory(error);
    mb_number_charts(&scene->primitives);
    return true;
}

void mb_number_charts(mb_primitives *list)
{
    for (int i = 0, charts = 0; i < list->count; i++) {
        list->items[i].chart = charts;
        charts += mb_chart_count(&list->items[i]);
    }
}
