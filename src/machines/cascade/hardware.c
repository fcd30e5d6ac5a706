#include "machines/cascade/hardware.h"

#include "machines/cabinet.h"

#define HALF_DEPTH MB_CASCADE_HALF_DEPTH
#define PANE 0.006f
#define BOARD 0.03f
#define DOOR_THICKNESS 0.06f
#define PLATE_THICKNESS 0.03f
#define PLATE_BAYS 0.28f // its length
#define FLOOR_THICKNESS 0.1f

const mb_surface mb_cascade_surfaces[MB_MATERIAL_COUNT] = {
    [MB_MARBLE] = {.friction = 0.12f, .restitution = 0.3f, .rolling_resistance = 0.01f},
    [MB_GLASS] = {.friction = 0.3f, .restitution = 0.3f, .rolling_resistance = 0.01f},
    [MB_BRASS] = {.friction = 0.1f, .restitution = 0.4f, .rolling_resistance = 0.004f},
    [MB_COPPER] = {.friction = 0.15f, .restitution = 0.3f, .rolling_resistance = 0.004f},
    [MB_STEEL] = {.friction = 0.05f, .restitution = 0.3f, .rolling_resistance = 0.004f},
    [MB_WALNUT] = {.friction = 0.4f, .restitution = 0.2f, .rolling_resistance = 0.02f},
};

// The field under the doors, in bays. Each row stands under the gaps of the one above.
static const struct {
    float down, first, pitch;
    bool plates;
} field[] = {
    {1.2f, 0.5f, 1, true}, {1.65f, 0, 0.5f, false},    {2, 0.25f, 0.5f, false},
    {2.45f, 0, 1, true},   {2.9f, 0.25f, 0.5f, false}, {3.25f, 0, 0.5f, false},
};

static void add_case(const mb_cascade_layout *layout, mb_assembly *assembly)
{
    float half = layout->half_width, top = layout->top;
    mb_add_box(assembly, MB_GLASS, MB_WORLD_FRAME, MB_VEC3(-half, 0, HALF_DEPTH),
               MB_VEC3(half, top, HALF_DEPTH + PANE));
    mb_add_box(assembly, MB_WALNUT, MB_WORLD_FRAME, MB_VEC3(-half, 0, -HALF_DEPTH - BOARD),
               MB_VEC3(half, top, -HALF_DEPTH));
    for (int side = -1; side <= 1; side += 2)
        mb_add_box(assembly, MB_STEEL, MB_WORLD_FRAME, MB_VEC3((float)side * half, 0, -HALF_DEPTH),
                   MB_VEC3((float)side * (half + BOARD), top, HALF_DEPTH));
}

static void add_peg(mb_assembly *assembly, mb_vec3 at)
{
    mb_add_rod(assembly, MB_BRASS, at - MB_Z * HALF_DEPTH, at + MB_Z * HALF_DEPTH, MB_PEG_RADIUS);
}

// A blade from `start` to `end` along the frame's x axis, which turns about the frame's origin.
static void add_blade(mb_assembly *assembly, mb_pose frame, float start, float end, float thickness,
                      int drive, float gear)
{
    mb_vec3 half = MB_VEC3(0, thickness / 2, HALF_DEPTH - 0.002f);
    mb_add_box(assembly, MB_COPPER, frame, MB_X * start - half, MB_X * end + half)->motion =
        (mb_motion){MB_Z, frame.position, MB_SPIN, drive, gear};
}

// The hopper's floor. Each bay's two leaves swing down to make a funnel.
static void add_doors(const mb_cascade_layout *layout, mb_assembly *assembly)
{
    float leaf = layout->bay_width / 2 - 0.005f;
    for (int hinge = 0; hinge <= layout->bays; hinge++) {
        mb_pose frame = {mb_bay_point(layout, (float)hinge, 0), MB_NO_ROTATION};
        add_peg(assembly, frame.position);
        if (hinge > 0)
            add_blade(assembly, frame, -leaf, 0, DOOR_THICKNESS, MB_DRIVE_DOORS, 1);
        if (hinge < layout->bays)
            add_blade(assembly, frame, 0, leaf, DOOR_THICKNESS, MB_DRIVE_DOORS, -1);
    }
}

// Neighbours rock against each other, so that the stream is thrown to neither side. One at a wall
// has only its inner half.
static void add_plate(const mb_cascade_layout *layout, mb_assembly *assembly, mb_vec3 at, int index)
{
    float gear = index % 2 ? -1 : 1, half = PLATE_BAYS * layout->bay_width / 2;
    mb_pose tilted = {at, mb_quat_about(MB_Z, -gear * MB_PLATE_STROKE / 2)};
    add_blade(assembly, tilted, at.x - half < -layout->half_width ? 0 : -half,
              at.x + half > layout->half_width ? 0 : half, PLATE_THICKNESS, MB_DRIVE_PLATES, gear);
    add_peg(assembly, at - MB_Y * (MB_PEG_RADIUS - PLATE_THICKNESS / 2 + 0.005f));
}

static void add_field(const mb_cascade_layout *layout, mb_assembly *assembly)
{
    for (int row = 0; row < MB_COUNT(field); row++) {
        for (int i = 0; field[row].first + (float)i * field[row].pitch <= (float)layout->bays;
             i++) {
            mb_vec3 at = mb_bay_point(layout, field[row].first + (float)i * field[row].pitch,
                                      field[row].down);
            if (field[row].plates)
                add_plate(layout, assembly, at, i);
            else
                add_peg(assembly, at);
        }
    }
}

// It starts at the top of the bin and sinks as the bin fills. A fall to the bottom of the largest
// bin would end at 25 m/s.
static void add_floor(const mb_cascade_layout *layout, mb_assembly *assembly)
{
    mb_vec3 corner = MB_VEC3(layout->half_width, layout->picture_height, HALF_DEPTH - 0.002f);
    mb_add_box(assembly, MB_BRASS, MB_WORLD_FRAME, corner,
               MB_VEC3(-corner.x, corner.y - FLOOR_THICKNESS, -corner.z))
        ->motion = (mb_motion){.kind = MB_SLIDE, .drive = MB_DRIVE_FLOOR, .axis = -MB_Y, .gear = 1};
}

static void add_cabinet(const mb_cascade_layout *layout, mb_assembly *assembly)
{
    float face = HALF_DEPTH + PANE;
    mb_cabinet cabinet = {.works = mb_assembly_bounds(assembly),
                          .scale = mb_max(1, layout->half_width / 2),
                          .picture_half_width = layout->half_width + BOARD,
                          .picture_top = layout->mouth,
                          .face = face,
                          .back = -0.35f,
                          .post_front = face + 0.01f};
    mb_add_picture_frame(assembly, &cabinet);
    mb_add_carcass(assembly, &cabinet);
}

static void mark_bays(const mb_cascade_layout *layout, mb_assembly *assembly, const char *name,
                      float bays, float from_down, float to_down)
{
    int middle = layout->bays / 2;
    float across = (float)middle + 0.5f;
    mb_add_landmark(assembly, name, mb_bay_point(layout, across - bays / 2, from_down),
                    mb_bay_point(layout, across + bays / 2, to_down));
}

// Down the middle, taking in more and more.
static void leave_landmarks(const mb_cascade_layout *layout, mb_assembly *assembly)
{
    float mouth = (layout->hinges - layout->mouth) / layout->bay_width;
    mark_bays(layout, assembly, "doors", 2, -1, 1);
    mark_bays(layout, assembly, "plates", 2, 0.5f, 2.5f);
    mark_bays(layout, assembly, "bin", mb_max(3, (float)layout->bays / 3), mouth - 1, mouth + 3);
    mb_add_landmark(assembly, "picture", MB_VEC3(-layout->half_width, 0, -HALF_DEPTH),
                    MB_VEC3(layout->half_width, layout->picture_height, HALF_DEPTH));
}

void mb_build_cascade(const mb_cascade_layout *layout, mb_assembly *assembly)
{
    const float strokes[MB_CASCADE_DRIVES] = {[MB_DRIVE_DOORS] = MB_DOOR_STROKE,
                                              [MB_DRIVE_PLATES] = MB_PLATE_STROKE,
                                              [MB_DRIVE_FLOOR] = layout->picture_height};
    for (int i = 0; i < MB_CASCADE_DRIVES; i++)
        mb_add_drive(assembly, (mb_drive){.stroke = strokes[i]});
    add_case(layout, assembly);
    add_doors(layout, assembly);
    add_field(layout, assembly);
    add_floor(layout, assembly);
    add_cabinet(layout, assembly);
    leave_landmarks(layout, assembly);
}
