// ffmpeg as a child process, started without a shell.
#pragma once

#include <gio/gio.h>

#include "base/error.h"

enum {
    MB_AUDIO_RATE = 48000 // samples a second
};

// Noise substitution would replace clicks with hiss whose peaks are not the soundtrack's.
// At this rate the fast coder is also the more faithful.
#define MB_FFMPEG_AAC "-c:a aac -b:a 256k -aac_pns 0 -aac_coder fast"

typedef struct {
    GStrvBuilder *command;
    const char *folder; // to run in; NULL for the working directory
    GSubprocess *process;
    int input;       // a socket: unlike a pipe, it can be written without the risk of SIGPIPE
    int log;         // a file in memory: a pipe could block ffmpeg, and a full disk silence it
    char said[1024]; // the end of the log, once it has been waited for
} mb_ffmpeg;

mb_ffmpeg *mb_ffmpeg_create(void);
// Stops one that is still running, and waits for it.
void mb_ffmpeg_destroy(mb_ffmpeg *ffmpeg);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mb_ffmpeg, mb_ffmpeg_destroy)

// Options that hold no path, so that spaces can part them.
void mb_ffmpeg_add(mb_ffmpeg *ffmpeg, const char *format, ...) G_GNUC_PRINTF(2, 3);
void mb_ffmpeg_add_path(mb_ffmpeg *ffmpeg, const char *path);
// Ends the command with an MP4, whatever the path's extension. `comment` may be NULL.
void mb_ffmpeg_add_mp4(mb_ffmpeg *ffmpeg, const char *comment, const char *path);

bool mb_ffmpeg_start(mb_ffmpeg *ffmpeg, mb_error *error);
// False if ffmpeg has stopped reading.
bool mb_ffmpeg_send(mb_ffmpeg *ffmpeg, const void *bytes, size_t size);
// Ends its input and waits. If it failed, the error is "ffmpeg could not TASK" and quotes it.
bool mb_ffmpeg_wait(mb_ffmpeg *ffmpeg, const char *task, mb_error *error);
// Starts it and waits.
bool mb_ffmpeg_run(mb_ffmpeg *ffmpeg, const char *task, mb_error *error);
