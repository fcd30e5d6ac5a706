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

#define NOTHING (-1)
#define FAR 1e9f

// Edges are shaded as if rounded by this many metres, which makes them glint.
#define BEVEL 0.005f
// How far from its middle a pixel takes samples, in pixels.
#define PIXEL_REACH 0.7f
#define GLASS_INDEX 1.5f
// Of a marble's opaque core, as a share of its radius. The shell magnifies it to fill the marble.
#define CORE_SIZE 0.75f

// The tone curve is x (A x + B) / (x (C x + D) + E).
#define TONE_A 2.51f
#define TONE_B 0.03f
#define TONE_C 2.43f
#define TONE_D 0.59f
#define TONE_E 0.14f

// A marble, a part or a piece of an elbow, for the length of one exposure.
STRUCT(Primitive)
{
    int shape, finish, flags;
    int chart;   // its first in the light cache
    vec4 center; // in the middle of the exposure; w is the farthest that a point of it moves then
    // Sphere: radius. Box: half sizes. Tube: outer radius, bore, half length, and the slope of its
    // mitred ends, which are at |z| = half length + slope * x.
    vec4 size;
    vec4 to_local[3]; // the columns of the rotation from world space
    // Tube: the sine and cosine of half the slot's angle. Sphere: four numbers that pick its swirl.
    vec4 detail;
    vec4 color;    // linear albedo, reflectance or radiance; w is roughness
    vec4 shift[2]; // how far it has moved when the shutter opens and closes
    vec4 turn[2];  // the quaternions that undo how far it has turned by then
};

#define SOFTBOX_COUNT 2 // the first is the key light
#define GLOW_COUNT 4

// A softbox: a rectangle that faces the machine.
STRUCT(Lamp)
{
    vec4 center, normal; // the normal is across x up
    vec4 across, up;     // unit; w is the distance from the centre to the edge
    vec4 radiance;       // w is its share of the softboxes' power
};

// A patch of the sky that fades from its middle to nothing.
STRUCT(Glow)
{
    vec4 direction; // of its middle; it ends where the cosine to that is 1 - 1 / w
    vec4 radiance;  // in its middle
};

STRUCT(Studio)
{
    Lamp softboxes[SOFTBOX_COUNT];
    Glow glows[GLOW_COUNT];
    vec4 sky;     // radiance from everywhere
    vec4 trapped; // the radiance of the light that runs inside glass and shows at its edges
    vec4 recess;  // between z = x and z = y the cabinet lets in more and more light
};

// Lanes work on blocks of pixels or texels.
#define BLOCK_WIDTH 4
#define BLOCK_HEIGHT 2

// The light cache has two layers, each the radiance that white would have.
#define LAYER_LIT 0     // all light: what reflections and bounces see
#define LAYER_BOUNCED 1 // all but the softboxes' direct light: what the camera sees
#define LAYER_COUNT 2

#define FACE_ROUND 6   // a probe: every normal of a marble's core, in world space
#define PROBE_HEIGHT 8 // a probe's chart is one block wide
#define PROBE_TERMS 9  // spherical harmonics

// A face of the box around a part, with texels on its edges too; or else a marble's probe.
STRUCT(Chart)
{
    int primitive;
    int face;          // twice the local axis, plus one on the positive side; or FACE_ROUND
    int first;         // texel
    int width, height; // whole blocks
};

// A block of a chart to trace.
STRUCT(Patch)
{
    int chart, x, y;
    int samples, bounces; // for each texel: of each softbox, and of other light
};

// The screen is cut into square tiles, each with lists of what it shows.
#define TILE_SIZE 8
#define TILE_BLOCKS 8
#define LIST_OPAQUE 0
#define LIST_GLASS 1
#define LIST_COUNT 2

// Lists are in order of depth.
STRUCT(Entry)
{
    int primitive;
    float depth; // of its nearest point, along the camera's axis
};

// Each row of pixels holds a row of every plane, with a margin at both ends. There are as many
// rows of margin above and below. A pixel's radiance is sharp + glint + albedo * light.
#define FILTER_LEVELS 2
#define POLISH_LEVELS 3
#define PLANE_SHARP 0  // 3: what is no coat's
#define PLANE_GLINT 3  // 3: the softboxes in metal
#define PLANE_ALBEDO 6 // 3
#define PLANE_GUIDES 9 // 5: the normal's x and y, depth, the share that is metal, and their doubt
#define PLANE_LIGHT 14 // 4 for each level of the filter: the light and its variance
// 4 for each level of the polish: the radiance, and its variance in steps of sRGB.
#define PLANE_ROUGH (PLANE_LIGHT + 4 * FILTER_LEVELS)
#define PLANE_NOISE (PLANE_ROUGH + 3)
#define PLANE_COLOR (PLANE_ROUGH + 4 * POLISH_LEVELS) // 3: the radiance once it is polished
// While a block is sampled, its sums wait in all of those and more: see tally.h.
#define TALLY_PLANES 49
#define PLANE_SCOUTED TALLY_PLANES // 3: what its first few samples came to, in steps of sRGB
#define PLANE_COUNT (PLANE_SCOUTED + 3)
#define PLANE_MARGIN 4

// Where the light comes from that does not come straight from a softbox.
#define BOUNCE_GUESSED \
    0 // and the softboxes are points, and pixels are sampled alike: nothing shimmers
#define BOUNCE_CACHED 1
#define BOUNCE_TRACED 2

#define FILTERING_NONE 0
#define FILTERING_POLISH 1 // one level, of the whole radiance
#define FILTERING_LIGHT 2  // every level, and of the light before that
#define LAST_POLISH(filtering) ((filtering) == FILTERING_LIGHT ? POLISH_LEVELS - 1 : 0)

// The work of a sample comes in steps, and each goes on for only as many samples as it needs.
#define STEP_LOOK 0   // colours and highlights, and the softboxes in metal
#define STEP_LIGHT 1  // the light on other coats
#define STEP_MIRROR 2 // what else metal and marbles mirror; without the cache, every bounce
#define STEP_GLASS 3
#define STEP_COUNT 4

// A block of pixels doubles its samples until each step has `rates` of them for each step of sRGB
// by which they scatter.
STRUCT(Effort)
{
    vec4 rates;
    int least, most;
    int scouting; // 1 if the least are taken everywhere first, in a pass of their own
};

// What scouting found in a block.
STRUCT(Report)
{
    vec4 noises; // by step: the variance of one sample, in steps of sRGB
    int settled; // 1 if the block can keep what it has
    uint movers; // stands for the things that move in its tile
};

STRUCT(Frame)
{
    // The ray through a point of the image runs along corner + x * right + y * down.
    vec4 eye, corner, right, down;
    vec4 forward; // unit; w is the angle that a pixel spans
    vec4 lens;    // the aperture's radius, the depth in focus, and a marble's radius, m
    Studio studio;
    Effort effort;
    int width, height, tiles_across, tiles_down;
    int bounce;      // BOUNCE_*
    int filtering;   // FILTERING_*
    int texel_count; // in a layer
    int updating;    // 1 if the planes hold the last frame, seen by the same camera
    uint seed;
    float kept; // the share that the samples already in the planes keep when more are taken
};

// Every buffer that a back end binds: its element type, its name and its binding.
// clang-format off
#define FOR_EACH_BUFFER(declare)                                                              \
    declare(Frame, frames, 0)           /* one */                                             \
    declare(Primitive, primitives, 1)                                                         \
    declare(Chart, charts, 2)                                                                 \
    declare(Patch, patches, 3)                                                                \
    declare(vec4, raw_texels, 4)        /* by layer: the light cache before it is smoothed */ \
    declare(vec4, texels, 5)            /* by layer */                                        \
    declare(int, list_starts, 6)        /* by tile and list, with one more at the end */      \
    declare(Entry, entries, 7)                                                                \
    declare(float, sentinels, 8)        /* a block for each tile: what they last saw */       \
    declare(float, changes, 9)          /* by tile: how much that changed, steps of sRGB */   \
    declare(float, planes, 10)                                                                \
    declare(vec4, glare, 11)            /* by tile and block: the light that blooms */        \
    declare(vec4, bloom, 12)            /* by tile, three times: see bloom.h */               \
    declare(uint, pixels, 13)           /* whole tiles of packed sRGB, red in the low byte */ \
    declare(Report, reports, 14)        /* by block, row by row */

// clang-format on

// The passes in the order in which a frame runs them, and what each works on.
#define PASS_PRIME 0  // patches, and then PASS_SMOOTH; only when the cache starts afresh
#define PASS_GATHER 1 // patches
#define PASS_SMOOTH 2
#define PASS_WATCH 3 // tiles
#define PASS_SCOUT 4 // the blocks of tiles
#define PASS_SAMPLE 5
#define PASS_FILTER 6                             // and on, one for each level
#define PASS_POLISH (PASS_FILTER + FILTER_LEVELS) // likewise
#define PASS_GLARE (PASS_POLISH + POLISH_LEVELS)  // tiles
#define PASS_BLOOM_ACROSS (PASS_GLARE + 1)
#define PASS_BLOOM_DOWN (PASS_GLARE + 2)
#define PASS_DEVELOP (PASS_GLARE + 3) // the blocks of tiles

#define IS_RAYLESS(pass) ((pass) == PASS_SMOOTH || (pass) > PASS_SAMPLE)
#define BLOCKS_IN_ITEM(pass) \
    (((pass) >= PASS_SCOUT && (pass) < PASS_GLARE) || (pass) == PASS_DEVELOP ? TILE_BLOCKS : 1)

#endif
