/* Players that stand alone. */
#include "graph/clock.h"

sinew_player sinew_player_start(const sinew_model *model, uint32_t clip, sinew_play_mode mode,
                                float speed)
{
    sinew_player player = {clip, mode, speed, 1};
    sinew_player_seek(model, &player, speed < 0, SINEW_CYCLES);
    return player;
}

static void report(const timeline *line, const sinew_player *player, const passage *covered,
                   const sinew_hooks *hooks)
{
    if (hooks && hooks->on_event)
        sinew_fire_events(line, player->mode, covered, player->weight, hooks);
}

void sinew_player_advance(const sinew_model *model, sinew_player *player, double seconds,
                          const sinew_hooks *hooks)
{
    timeline line = sinew_timeline_of(model, player->clip);
    passage covered;
    if (sinew_clock_advance(&player->clock, &line, player->mode,
                            (double)ticks_of_step(seconds) * player->speed, &covered))
        report(&line, player, &covered, hooks);
}

void sinew_player_follow(const sinew_model *model, sinew_player *player, double time,
                         sinew_time_unit unit, const sinew_hooks *hooks)
{
    timeline line = sinew_timeline_of(model, player->clip);
    passage covered;
    if (sinew_clock_move_to(&player->clock, sinew_spot_at(&line, player->mode, time, unit),
                            &covered))
        report(&line, player, &covered, hooks);
}

static bool runs_back(const sinew_player *player)
{
    return player->speed != 0 ? player->speed < 0 : clock_runs_back(&player->clock);
}

void sinew_player_seek(const sinew_model *model, sinew_player *player, double time,
                       sinew_time_unit unit)
{
    timeline line = sinew_timeline_of(model, player->clip);
    player->clock = clock_set(sinew_spot_at(&line, player->mode, time, unit), runs_back(player));
}

sinew_playhead sinew_player_locate(const sinew_model *model, const sinew_player *player)
{
    timeline line = sinew_timeline_of(model, player->clip);
    spot at = clock_spot(&player->clock);
    spot in_clip = {0, spot_clip_ticks(&line, player->mode, at)};
    return (sinew_playhead){
        .layer = {line.clip, spot_seconds(&line, player->mode, at), player->weight},
        .share = (float)spot_cycles(&line, player->mode, in_clip),
        .cycles = spot_cycles(&line, player->mode, at),
        .finished =
            player->mode == SINEW_PLAY_ONCE && at.ticks == (runs_back(player) ? 0 : line.end),
    };
}
