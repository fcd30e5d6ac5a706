// The film's camera, and the point on which it focuses.
#include "export/animation.h"
#include "render/looks.h"

static const double cut_time = 0.001; // s that a cut takes, since keys cannot coincide
static const float nearest = 0.05f, furthest = 1000; // m that the camera sees

static Frame frame_of(const mb_camera *camera, mb_shot shot)
{
    Frame frame = {.width = (int)lrintf(3600 * camera->aspect), .height = 3600};
    mb_aim_frame(&frame, shot);
    return frame;
}

static mb_shot shot_at(const mb_camera *camera, double time)
{
    return mb_camera_shot(camera, mb_clock_film_time(camera->clock, time));
}

static mb_quat camera_position(const void *camera, double time)
{
    return frame_of(camera, shot_at(camera, time)).eye.xyzz;
}

static mb_quat focus_position(const void *camera, double time)
{
    return shot_at(camera, time).target.xyzz;
}

static mb_quat camera_rotation(const void *camera, double time)
{
    mb_shot shot = shot_at(camera, time);
    return mb_looking_from(shot.yaw, shot.pitch);
}

// Every frame, and both sides of a cut.
static double camera_next_key(const void *context, double time)
{
    const mb_camera *camera = context;
    const double slack = 1e-6;
    double start = mb_clock_film_time(camera->clock, 0), now = start + time + slack;
    double next = (floor(now * camera->clock.fps) + 1) / camera->clock.fps;
    for (int i = 1; i < camera->count; i++) {
        double cut = camera->times[i];
        if (cut == camera->times[i - 1] && cut > now)
            next = fmin(next, cut - cut_time > now ? cut - cut_time : cut);
    }
    return next - start + slack / 4; // so that rounding leaves it after the cut
}

void mb_export_camera(mb_export_scene *scene, const mb_camera *camera, cJSON *roots)
{
    Frame frame = frame_of(camera, shot_at(camera, scene->from));
    cJSON *lens = mb_json_named("camera");
    cJSON_AddStringToObject(lens, "type", "perspective");
    cJSON *perspective = mb_json_number("aspectRatio", camera->aspect);
    cJSON_AddNumberToObject(perspective, "yfov", 2 * atan(frame.forward.w * frame.height / 2.0));
    cJSON_AddNumberToObject(perspective, "znear", nearest);
    cJSON_AddNumberToObject(perspective, "zfar", furthest);
    cJSON_AddItemToObject(lens, "perspective", perspective);
    float aperture = MB_APERTURE * mb_recording_cast(scene->recording)->marble_radius;
    cJSON_AddItemToObject(lens, "extras", mb_json_number("aperture_radius", aperture));

    cJSON *node = mb_json_named("camera");
    cJSON_AddNumberToObject(node, "camera", mb_glb_add(&scene->glb, MB_GLB_CAMERAS, lens));
    mb_animate(scene, node, MB_TRANSLATION, (mb_curve){camera_position, camera_next_key, camera});
    mb_animate(scene, node, MB_ROTATION, (mb_curve){camera_rotation, camera_next_key, camera});
    mb_export_child(&scene->glb, roots, node);

    cJSON *focus = mb_json_named("focus");
    mb_animate(scene, focus, MB_TRANSLATION, (mb_curve){focus_position, camera_next_key, camera});
    mb_export_child(&scene->glb, roots, focus);
}
