// The whole scene as binary glTF 2.0: machine, marbles, materials, lights, camera and animation.
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "render/camera.h"

#define MB_GLTF_GENERATOR "marbles"
// Near the start of each file.
#define MB_GLTF_SIGN "\"generator\":\"" MB_GLTF_GENERATOR "\""

// `from` and `to` are simulation times, and the animation's time 0 is `from`. It ends with the film
// if `to` is later (INFINITY for all), and equal times give a scene that does not move. A range
// outside the film is MB_BAD_INPUT.
bool mb_export_gltf(const mb_recording *recording, const mb_camera *camera, double from, double to,
                    const char *path, mb_progress progress, mb_error *error);
