#include "export/mesh.h"

enum {
    SIDES = 40, // of a circle, which then strays by 0.3% of its radius
};

typedef struct {
    mb_vec3 position, normal;
    float u, v;
} vertex;

// A grid of vertices, with `column` from 0 to `columns` and `row` likewise.
typedef struct patch patch;
struct patch {
    vertex (*at)(const patch *self, int column, int row);
    int columns, rows;
    const mb_part *part;
    float radius; // of a sphere or a bevel
    int face;
    float side; // -1 or 1
};

static mb_mesh empty_mesh(void)
{
    return (mb_mesh){
        g_array_new(false, false, 3 * sizeof(float)), g_array_new(false, false, 3 * sizeof(float)),
        g_array_new(false, false, 2 * sizeof(float)), g_array_new(false, false, sizeof(uint16_t))};
}

void mb_mesh_clear(mb_mesh *mesh)
{
    g_array_unref(mesh->positions);
    g_array_unref(mesh->normals);
    g_array_unref(mesh->uvs);
    g_array_unref(mesh->indices);
}

static void add_vertex(mb_mesh *mesh, vertex point)
{
    const float uv[] = {point.u, point.v};
    g_array_append_vals(mesh->positions, &point.position, 1);
    g_array_append_vals(mesh->normals, &point.normal, 1);
    g_array_append_vals(mesh->uvs, uv, 1);
}

static mb_vec3 element(const GArray *vectors, size_t index)
{
    const float *at = &g_array_index(vectors, float, 3 * index);
    return MB_VEC3(at[0], at[1], at[2]);
}

// Wound to agree with the normals, and left out if it has no area.
static void add_triangle(mb_mesh *mesh, int a, int b, int c)
{
    mb_vec3 first = element(mesh->positions, b) - element(mesh->positions, a);
    mb_vec3 second = element(mesh->positions, c) - element(mesh->positions, a);
    float facing = mb_dot(mb_cross(first, second), element(mesh->normals, a));
    const uint16_t corners[] = {a, facing > 0 ? b : c, facing > 0 ? c : b};
    if (fabsf(facing) > 1e-6f * (mb_dot(first, first) + mb_dot(second, second)))
        g_array_append_vals(mesh->indices, corners, 3);
}

static void add_patch(mb_mesh *mesh, patch grid)
{
    int stride = grid.columns + 1;
    for (int row = 0; row <= grid.rows; row++)
        for (int column = 0; column <= grid.columns; column++) {
            int last = (int)mesh->positions->len;
            add_vertex(mesh, grid.at(&grid, column, row));
            if (row == 0 || column == 0)
                continue;
            add_triangle(mesh, last, last - 1, last - 1 - stride);
            add_triangle(mesh, last, last - stride, last - 1 - stride);
        }
}

mb_vec3 mb_sphere_point(float u, float v)
{
    float around = 2 * (float)MB_PI * u, down = (float)MB_PI * v;
    return MB_VEC3(sinf(down) * cosf(around), sinf(down) * sinf(around), cosf(down));
}

static vertex sphere_at(const patch *self, int column, int row)
{
    float u = (float)column / (float)self->columns, v = (float)row / (float)self->rows;
    mb_vec3 normal = mb_sphere_point(u, v);
    return (vertex){normal * self->radius, normal, u, v};
}

mb_mesh mb_sphere_mesh(float radius)
{
    mb_mesh mesh = empty_mesh();
    add_patch(&mesh, (patch){sphere_at, SIDES, SIDES / 2, .radius = radius});
    return mesh;
}

mb_mesh mb_panel_mesh(mb_vec3 across, mb_vec3 up)
{
    mb_mesh mesh = empty_mesh();
    for (int corner = 0; corner < 4; corner++)
        add_vertex(&mesh, (vertex){(corner & 1 ? across : -across) + (corner & 2 ? up : -up),
                                   mb_normalize(mb_cross(across, up)), 0, 0});
    add_triangle(&mesh, 0, 1, 2);
    add_triangle(&mesh, 1, 2, 3);
    return mesh;
}

int mb_box_axis(mb_vec3 half_size, int which)
{
    bool front = half_size.z <= 8 * mb_min(half_size.x, half_size.y);
    int across = front ? 2 : half_size.y < half_size.x;
    return (across + 1 + which) % 3;
}

// A face and half of each edge around it. Points of the sharp box are drawn in to the rounded one.
static vertex box_at(const patch *self, int column, int row)
{
    mb_vec3 half = self->part->half_size, core = half - self->radius, inner = 0, outward = 0;
    inner[self->face] = self->side * core[self->face];
    outward[self->face] = self->side;
    for (int i = 0; i < 2; i++) {
        int axis = (self->face + 1 + i) % 3, line = i ? row : column;
        float side = 2 * line > self->columns ? 1 : -1;
        inner[axis] = side * core[axis];
        outward[axis] = self->radius > 0 && line % self->columns == 0 ? side : 0;
    }
    mb_vec3 normal = mb_normalize(outward), position = inner + normal * self->radius;
    mb_vec3 share = 0.5f + 0.5f * position / mb_max3(half, 1e-9f);
    return (vertex){position, normal, share[mb_box_axis(half, 0)], share[mb_box_axis(half, 1)]};
}

enum {
    WALL,
    END,
    LIP, // of the slot
};

// A round part is a block in angle, radius and length, each from -1 to 1. A face holds one of them.
static vertex round_at(const patch *self, int column, int row)
{
    const mb_part *part = self->part;
    float first = 2 * (float)column / (float)self->columns - 1;
    float second = 2 * (float)row / (float)self->rows - 1;
    float around = self->face == LIP ? self->side : first;
    float out = self->face == WALL ? self->side : self->face == END ? second : first;
    float along = self->face == END ? self->side : second;

    bool solid = part->shape == MB_CYLINDER;
    float radius = (solid ? 0 : part->radius) + (solid ? part->radius : part->wall) * (out + 1) / 2;
    float angle = around * ((float)MB_PI - (solid ? 0 : part->half_slot));
    mb_vec3 center = MB_Z * along * part->half_length, x = MB_X, y = MB_Y, ahead = MB_Z;
    if (part->shape == MB_ELBOW) {
        x = MB_VEC3(cosf(along * part->half_bend), sinf(along * part->half_bend), 0);
        y = MB_Z;
        ahead = mb_cross(MB_Z, x);
        center = x * part->bend_radius;
    }
    mb_vec3 radial = x * cosf(angle) + y * sinf(angle);
    const mb_vec3 normals[] = {
        [WALL] = radial, [END] = ahead, [LIP] = y * cosf(angle) - x * sinf(angle)};
    return (vertex){center + radial * radius, normals[self->face] * self->side, 0, 0};
}

static void add_round(mb_mesh *mesh, const mb_part *part, float side)
{
    bool hollow = part->shape != MB_CYLINDER;
    int pieces = part->shape == MB_ELBOW
                     ? 1 + (int)(2 * SIDES * mb_clamp(part->half_bend / (float)MB_PI, 0, 1))
                     : 1;
    if (hollow || side > 0)
        add_patch(mesh, (patch){round_at, SIDES, pieces, part, 0, WALL, side});
    add_patch(mesh, (patch){round_at, SIDES, 1, part, 0, END, side});
    if (hollow && part->half_slot > 0)
        add_patch(mesh, (patch){round_at, 1, pieces, part, 0, LIP, side});
}

mb_mesh mb_part_mesh(const mb_part *part, float bevel)
{
    mb_mesh mesh = empty_mesh();
    float radius = mb_min(bevel, 0.5f * __builtin_reduce_min(part->half_size));
    int lines = radius > 0 ? 3 : 1;
    for (int side = -1; side <= 1; side += 2) {
        for (int face = 0; face < 3 && part->shape == MB_BOX; face++)
            add_patch(&mesh, (patch){box_at, lines, lines, part, radius, face, (float)side});
        if (part->shape != MB_BOX)
            add_round(&mesh, part, (float)side);
    }
    return mesh;
}
