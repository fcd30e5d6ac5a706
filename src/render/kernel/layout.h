// What the host and the kernel share. Only vec4s and scalars, so C and std430 agree on the layout.
#ifndef MB_KERNEL_LAYOUT_H
#define MB_KERNEL_LAYOUT_H

#define SHAPE_SPHERE 0
#define SHAPE_BOX 1
#define SHAPE_TUBE 2 // along local z; solid if its bore is 0

#define FINISH_MARBLE 0
#define FINISH_GLASS 1
#define FINISH_METAL 2
#define FINISH_WOOD 3
#define FINISH_MATTE 4
#define FINISH_LED 5

#define FLAG_FIXED 1        // never moves in the whole film
#define FLAG_SHIFTING 2     // its centre moves while the shutter is open
#define FLAG_TURNING 4      // it turns while the shutter is open
#define FLAG_SLOTTED 8      // a tube that is open toward local -x
#define FLAG_JOINED_LOW 16  // a tube that goes on into the next piece of an elbow at -z
#define FLAG_JOINED_HIGH 32 // and at +z
#define FLAG_AURA 64        // an LED, or a marble close enough to a receiving part to show on it
#define FLAG_RECEIVING 128  // a part broad enough to show the shadows and reflections of marbles

#define NOTHING (-1)
#define FAR 1e9f

// How far a marble's distinct shadow and reflection reach from its centre, in radii.
#define SHADOW_REACH 3.0f

// A marble, a part or a piece of an elbow, for the length of one exposure.
STRUCT(Primitive)
{
    int shape, finish, flags;
    // A box in the light map: the first of its six charts. LED: its lamp. Marble: its pattern.
    // Otherwise NOTHING.
    int link;
    vec4 center; // in the middle of the exposure
    // Sphere: radius. Box: half sizes. Tube: outer radius, bore, half length, and the slope of its
    // mitred ends, which are at |z| = half length + slope * x.
    vec4 size;
    vec4 to_local[3]; // the columns of the rotation from world space
    vec4 slot;        // tube: the sine and cosine of half the slot's angle
    vec4 color;       // linear albedo, reflectance or radiance; w is roughness
    vec4 light;       // marble: the share of light that its neighbours leave is w + xyz . normal
    vec4 aura[2];     // the low and high corners of where its shadow or halo can show
    vec4 shift[2];    // how far it has moved when the shutter opens and closes
    vec4 turn[2];     // the quaternions that undo how far it has turned by then
};

// A rectangle that emits toward across x up.
STRUCT(Lamp)
{
    vec4 center, across, up; // the last two reach from the centre to the edges
    vec4 radiance;
    float chance;     // of being sampled
    float cumulative; // the chances of this lamp and all before it
};

// Four vectors, one in each lane.
STRUCT(Quad)
{
    vec4 x, y, z;
};

// The first four lamps again, laid out to be evaluated at once.
STRUCT(Softboxes)
{
    Quad center, normal, across, up; // unit directions
    Quad radiance;
    vec4 half_width, half_height, chance;
};

// One face of a box in the light map. Texels lie on its edges as well as inside.
STRUCT(Chart)
{
    int primitive;
    int face;  // twice the local axis, plus one on the positive side
    int first; // texel
    int width, height;
};

// The screen is cut into square tiles, each with lists of what it shows.
#define TILE_SIZE 8
#define LIST_OPAQUE 0
#define LIST_FIXED_GLASS 1
#define LIST_MOVING_GLASS 2
#define LIST_SHADOW 3 // marbles whose shadow may reach the tile
#define LIST_HALO 4   // LEDs whose halo may
#define LIST_COUNT 5

// Draft quality samples a pixel at up to this many points.
#define GRID_POINTS 4

// What all the glass along a ray adds and lets pass, in 16 bits each.
STRUCT(Glaze)
{
    float from, to; // it holds for whatever is hit beyond the one distance and up to the other
    uint red_green, blue_passed;
};

// How far an LED's halo reaches from its centre, in half diagonals.
#define HALO_REACH 2.4f

// Lists are in order of depth.
STRUCT(Entry)
{
    int primitive;
    float depth; // of its nearest point, along the camera's axis
};

STRUCT(Frame)
{
    // The ray through a point of the image runs along corner + x * right + y * down.
    vec4 eye, corner, right, down;
    vec4 forward;                     // unit; w is the angle that a pixel spans
    vec4 sky_base, sky_top, sky_side; // radiance: everywhere, added overhead, added at the sides
    vec4 backdrop;                    // added behind the machine
    Softboxes softboxes;
    float recess_back, recess_front; // z: between these the cabinet lets in more and more light
    int width, height, tiles_across, lamp_count;
    int samples; // a pixel, for the path tracer
    uint seed;
    int camera_still; // since the glazes were last cleared
};

STRUCT(Ray)
{
    vec3 origin, direction; // unit
    float time;             // from -1 as the shutter opens to 1 as it closes
};

STRUCT(Hit)
{
    float distance; // FAR on a miss
    int primitive;  // NOTHING on a miss
};

// Every buffer that a back end binds: its element type, its name and its binding.
// clang-format off
#define FOR_EACH_BUFFER(declare)                                                            \
    declare(Frame, frames, 0)           /* one */                                           \
    declare(Primitive, primitives, 1)                                                       \
    declare(Lamp, lamps, 2)                                                                 \
    declare(Chart, charts, 3)                                                               \
    declare(vec4, raw_texels, 4)        /* the light map before it is smoothed */           \
    declare(vec4, texels, 5)            /* the radiance that white would have there */      \
    declare(int, list_starts, 6)        /* by tile and list, with one more at the end */    \
    declare(Entry, entries, 7)                                                              \
    declare(uint, demands, 8)           /* by pixel: 0 to keep it, or samples if refined */ \
    declare(uint, probes, 9)            /* by pixel: its first sample, see pack_probe */    \
    declare(Glaze, glazes, 10)          /* by pixel and grid point; zero when unknown */    \
    declare(uint, pixels, 11)           /* packed sRGB, red in the low byte */

    // clang-format on

#endif
