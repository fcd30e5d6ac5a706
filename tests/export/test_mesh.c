#include "base/array.h"
#include "export/mesh.h"
#include "physics/collider.h"
#include "testing.h"

static mb_vec3 vector(const GArray *list, size_t index)
{
    const float *at = &g_array_index(list, float, 3 * index);
    return MB_VEC3(at[0], at[1], at[2]);
}

// Right only for a mesh that is closed and wound outward, since it is measured from a far point.
static double volume(const mb_mesh *mesh)
{
    double sum = 0;
    for (guint i = 0; i < mesh->indices->len; i += 3) {
        mb_vec3 corners[3];
        for (int j = 0; j < 3; j++)
            corners[j] = vector(mesh->positions, g_array_index(mesh->indices, uint16_t, i + j));
        sum += mb_dot(corners[0] + MB_VEC3(3, 5, 7),
                      mb_cross(corners[1] - corners[0], corners[2] - corners[0])) /
               6;
    }
    return sum;
}

static void assert_solid(mb_part part, double true_volume)
{
    part.pose.rotation = MB_NO_ROTATION;
    mb_collider collider = mb_make_collider(&part, 0);
    mb_place_collider(&collider, part.pose);
    mb_mesh mesh = mb_part_mesh(&part, 0.002f);
    assert_near(volume(&mesh) / true_volume, 1, 0.01);
    for (guint i = 0; i < mesh.positions->len; i++) {
        mb_vec3 position = vector(mesh.positions, i), normal = vector(mesh.normals, i);
        assert_near(mb_length(normal), 1, 1e-5);
        assert_near(mb_collider_nearest(&collider, position).distance, 0, 1e-5);
        assert_between(mb_collider_nearest(&collider, position + 0.01f * normal).distance, 0.008,
                       0.0101);
    }
    mb_mesh_clear(&mesh);
}

static void each_shape_is_the_solid_that_the_solver_collides_with(void **state)
{
    (void)state;
    assert_solid((mb_part){.half_size = {0.5f, 0.03f, 0.2f}}, 8 * 0.5 * 0.03 * 0.2);
    assert_solid((mb_part){.shape = MB_CYLINDER, .radius = 0.1f, .half_length = 0.3f},
                 MB_PI * 0.01 * 0.6);
    const float slots[] = {0, 0.7f, 2.5f};
    for (int i = 0; i < MB_COUNT(slots); i++) {
        mb_part tube = {.shape = MB_TUBE,
                        .radius = 0.06f,
                        .wall = 0.02f,
                        .half_length = 0.3f,
                        .half_slot = slots[i],
                        .bend_radius = 0.3f,
                        .half_bend = 1.2f};
        double half_angle = MB_PI - slots[i], area = half_angle * (0.08 * 0.08 - 0.06 * 0.06);
        assert_solid(tube, area * 0.6);
        tube.shape = MB_ELBOW;
        // By Pappus, with the centroid of the section off the centre line.
        double moment = 2 * sin(half_angle) * (pow(0.08, 3) - pow(0.06, 3)) / 3;
        assert_solid(tube, (area * 0.3 + moment) * 2.4);
    }
}

static void a_sphere_is_round_and_its_texture_lies_where_it_was_sampled(void **state)
{
    (void)state;
    mb_mesh mesh = mb_sphere_mesh(0.5f);
    assert_near(volume(&mesh) / (MB_PI / 6), 1, 0.015);
    for (size_t i = 0; i < mesh.positions->len; i++) {
        const float *uv = &g_array_index(mesh.uvs, float, 2 * i);
        assert_near(mb_length(mb_sphere_point(uv[0], uv[1]) / 2 - vector(mesh.positions, i)), 0,
                    1e-6);
    }
    mb_mesh_clear(&mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_is_the_solid_that_the_solver_collides_with),
        cmocka_unit_test(a_sphere_is_round_and_its_texture_lies_where_it_was_sampled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
