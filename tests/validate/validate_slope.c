// A marble on a slope rolls at 5/7 g sin(angle), and slips below a friction of 2/7 tan(angle).
#include "testing.h"
#include "validate/bed.h"

#define SECONDS 1.0

static const double angles[] = {5, 15, 30, 45}; // degrees

typedef struct {
    double acceleration; // m/s^2
    double slip;         // speed of the point of contact, over that of the centre
} descent;

static descent descend(double angle, double friction)
{
    mb_part slope = {.pose = {0, mb_quat_about(MB_Z, -angle)}, .half_size = {10, 0.1f, 1}};
    mb_vec3 start = mb_to_world(slope.pose, MB_Y * (slope.half_size.y + DIAMETER / 2));
    mb_world *world = plain_world(&start, 1, &slope, 1, (float)friction);
    run_for(world, SECONDS);
    double speed = mb_length(mb_world_velocity(world, 0));
    double rim_speed = -mb_world_spin(world, 0).z * DIAMETER / 2;
    mb_world_destroy(world);
    return (descent){speed / SECONDS, 1 - rim_speed / speed};
}

static double least_friction_to_roll(double angle)
{
    double slips = 0, rolls = 1;
    while (rolls - slips > 1e-5) {
        double friction = (slips + rolls) / 2;
        *(descend(angle, friction).slip > 1e-3 ? &slips : &rolls) = friction;
    }
    return rolls;
}

static void compare(const char *what, double degrees, double measured, double published)
{
    print_message("%s at %2.0f degrees: %.4f, published %.4f\n", what, degrees, measured,
                  published);
    assert_near(measured, published, 0.01 * published);
}

static void marbles_roll_and_slip_as_solid_spheres(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
        double angle = MB_DEGREES(angles[i]), threshold = 2.0 / 7 * tan(angle);
        compare("rolling acceleration ", angles[i], descend(angle, 2 * threshold).acceleration,
                5.0 / 7 * MB_GRAVITY * sin(angle));
        compare("slipping acceleration", angles[i], descend(angle, threshold / 2).acceleration,
                MB_GRAVITY * (sin(angle) - threshold / 2 * cos(angle)));
        compare("least friction to roll", angles[i], least_friction_to_roll(angle), threshold);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(marbles_roll_and_slip_as_solid_spheres)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
