#include "cli/interrupt.h"

#include <semaphore.h>
#include <signal.h>

#include "base/array.h"
#include "pipeline/staging.h"

// A handler may not remove folders, so it wakes a thread that does.
static sem_t interrupted;
static volatile sig_atomic_t received;

static void on_signal(int number)
{
    received = number;
    sem_post(&interrupted);
}

static void *clean_up(void *unused)
{
    while (sem_wait(&interrupted) != 0)
        continue;
    mb_staging_abandon_all();
    // Ending by the signal itself tells a calling shell to stop too.
    (void)signal(received, SIG_DFL);
    (void)raise(received);
    return unused;
}

void cli_clean_up_on_interrupt(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    sem_init(&interrupted, 0, 0);
    g_thread_unref(g_thread_new("interrupt", clean_up, NULL));
    for (int i = 0; i < MB_COUNT(signals); i++) {
        struct sigaction earlier, action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
        sigaction(signals[i], NULL, &earlier);
        if (earlier.sa_handler != SIG_IGN) // as under nohup
            sigaction(signals[i], &action, NULL);
    }
}
