#include "pipeline/sequence.h"

GArray *mb_sequence_parts(const mb_sequence *sequence)
{
    const mb_film_options *options = sequence->options;
    GArray *parts = mb_film_parts(sequence->production, sequence->result->frames);
    // Dealt out in turn, so that each shard has its share of the costly opening.
    for (guint i = parts->len; options->shards && i-- > 0;) {
        mb_film_part part = g_array_index(parts, mb_film_part, i);
        if (part.number % options->shards != options->shard - 1) {
            sequence->result->frames.count -= part.frames.count;
            g_array_remove_index(parts, i);
        }
    }
    return parts;
}

bool mb_sequence_keeps(const mb_sequence *sequence, const char *path)
{
    // Parts that were copied from other machines may have any date.
    return sequence->options->join || mb_may_keep(sequence->run, path);
}

bool mb_fail_to_join(const mb_sequence *sequence, const mb_film_part *part, const char *found,
                     mb_error *error)
{
    double from = mb_frame_time(sequence->production, part->frames.first);
    double to = mb_frame_time(sequence->production, part->frames.first + part->frames.count);
    if (found)
        return mb_fail(error, MB_BAD_INPUT,
                       "part %d (%g s to %g s) does not match: %s is cut short, or is of another "
                       "bake or other settings; render its shard again",
                       part->number + 1, from, to, found);
    return mb_fail(error, MB_BAD_INPUT,
                   "part %d (%g s to %g s) is missing; render its shard, with the same options as "
                   "here",
                   part->number + 1, from, to);
}

bool mb_sequence_draw(const mb_sequence *sequence, const GArray *frames, mb_frame_sink sink,
                      mb_error *error)
{
    sequence->result->drawn = (int)frames->len;
    return mb_frame_loop(sequence->production, frames, sink, sequence->run.progress, error);
}
