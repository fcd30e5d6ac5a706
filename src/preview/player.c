#include "preview/player.h"

#define NOTE_SECONDS 5

void mb_player_destroy(mb_player *player)
{
    mb_take_release(player->take);
    g_free(player->problem);
    g_free(player->note);
}

void mb_player_tick(mb_player *player, double now)
{
    player->time += mb_player_runs(player) ? now - player->now : 0;
    player->now = now;
    if (player->time * mb_player_fps(player) >= mb_player_last_frame(player) + 1) {
        player->playing = false;
        mb_player_seek(player, player->time);
    }
    if (now - player->noted > NOTE_SECONDS)
        g_clear_pointer(&player->note, g_free);
}

void mb_player_seek(mb_player *player, double film_time)
{
    double frame = round(film_time * mb_player_fps(player));
    player->time = fmin(fmax(frame, 0), mb_player_last_frame(player)) / mb_player_fps(player);
}

void mb_player_play_or_pause(mb_player *player)
{
    int frame = mb_player_frame(player);
    player->playing = !player->playing;
    bool again = player->playing && frame == mb_player_last_frame(player);
    player->time = again ? 0 : mb_frame_time(player->take->production, frame);
}

void mb_player_retake(mb_player *player, mb_take *take)
{
    // A change to the camera is made to be seen.
    player->orbiting &= mb_takes_agree(player->take, take, MB_KEY_CAMERA) &&
                        mb_takes_agree(player->take, take, MB_KEY_ASPECT);
    mb_take_release(player->take);
    player->take = take;
    mb_player_seek(player, player->time);
}

void mb_player_note(mb_player *player, const char *text)
{
    g_free(player->note);
    player->note = g_strdup(text);
    player->noted = player->now;
}

int mb_player_frame(const mb_player *player)
{
    return MIN((int)(player->time * mb_player_fps(player) + 1e-6), mb_player_last_frame(player));
}

mb_shot mb_player_shot(const mb_player *player, int frame)
{
    const mb_production *production = player->take->production;
    return player->orbiting ? player->shot
                            : mb_camera_shot(&production->camera, mb_frame_time(production, frame));
}
