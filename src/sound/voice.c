#include "sound/voice.h"

// A marble's own modes are far above hearing, so its voice is a click: modes that die within a few
// cycles. The metals are bars and plates, held at one end by the machine.
const mb_voice mb_voices[MB_MATERIAL_COUNT] = {
    [MB_MARBLE] = {1900, {1, 1.27f, 1.58f, 1.93f, 2.35f, 2.8f, 3.35f, 4}, 0.0026f, 0.6f, 1, 8e-5f},
    [MB_GLASS] =
        {1600, {1, 1.59f, 2.32f, 2.95f, 3.6f, 4.25f, 5.1f, 5.9f}, 0.022f, 0.5f, 0.36f, 8e-5f},
    [MB_BRASS] =
        {950, {1, 1.007f, 2.756f, 2.78f, 4.1f, 5.404f, 5.45f, 8.4f}, 0.095f, 0.6f, 0.2f, 1e-4f},
    [MB_COPPER] =
        {540, {1, 1.71f, 2.28f, 3.16f, 4.12f, 5.43f, 6.9f, 8.7f}, 0.036f, 0.6f, 0.45f, 1.4e-4f},
    [MB_STEEL] =
        {2500, {1, 1.34f, 1.67f, 2.09f, 2.51f, 2.93f, 3.4f, 3.9f}, 0.07f, 0.5f, 0.18f, 5e-5f},
    [MB_WALNUT] = {280, {1, 1.62f, 2.45f, 3.4f, 4.7f, 6.1f, 7.9f, 10}, 0.013f, 0.8f, 1.1f, 4e-4f},
    [MB_RUBBER] = {115, {1, 1.4f, 1.9f, 2.5f, 3.2f, 4, 4.9f, 5.9f}, 0.014f, 1, 1, 2e-3f},
    [MB_LED] = {950, {1, 1.5f, 2.1f, 2.8f, 3.6f, 4.5f, 5.5f, 6.6f}, 0.005f, 0.7f, 0.7f, 2.5e-4f},
};

static const float rolling_pitch = 0.27f; // of the struck one
static const float lowest_rumble = 110;   // Hz
static const float soft_contact = 4e-4f;  // s
static const float longest_rumble = 5;    // cycles of the lowest mode

mb_voice mb_rolling_voice(mb_material material)
{
    mb_voice voice = mb_voices[material];
    float pitch = mb_max(voice.pitch * rolling_pitch, lowest_rumble);
    voice.decay = mb_min(voice.decay, longest_rumble / pitch);
    voice.pitch = pitch;
    voice.damping = 1;
    // Under a steady drive, power builds up in proportion to the decay. A soft track swallows its
    // own bumps.
    voice.level = sqrtf(0.001f / voice.decay) / (1 + voice.contact_time / soft_contact);
    return voice;
}
