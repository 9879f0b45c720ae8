/* A player: one clip and a clock. It is a plain value that may be copied and saved.
 *
 * Clocks count ticks, of which every common frame time and every millisecond is a whole number. So
 * how time is cut into steps changes nothing, and no error grows over days. A step counts as at
 * most 100 days, and NaN as 0. Nothing here allocates. */
#ifndef SINEW_PLAYER_H
#define SINEW_PLAYER_H

#include "crowd.h"
#include "ik.h"
#include "ragdoll.h"
#include "retarget.h"

#define SINEW_TICKS_PER_SECOND 705600000

typedef enum sinew_play_mode {
    SINEW_PLAY_LOOP,     /* wraps at the clip's period */
    SINEW_PLAY_ONCE,     /* holds at either end */
    SINEW_PLAY_PING_PONG /* turns at either end */
} sinew_play_mode;

typedef enum sinew_time_unit {
    SINEW_SECONDS,
    SINEW_CYCLES /* normalised time: 1 is once through the clip */
} sinew_time_unit;

/* Its fields are sinew's. */
typedef struct sinew_clock {
    int64_t ticks;
    uint32_t laps, fraction;
} sinew_clock;

/* `speed`, which may be negative, and `weight` may be changed at any time. */
typedef struct sinew_player {
    uint32_t clip;
    sinew_play_mode mode;
    float speed, weight;
    sinew_clock clock;
} sinew_player;

/* Where a player is. */
typedef struct sinew_playhead {
    sinew_layer layer; /* to sample, or to give a crowd */
    float share;       /* the layer's time as a share of the clip, 0 to 1 */
    double cycles;     /* its whole normalised time, with every lap */
    bool finished;     /* it plays once, and is at the end that it moves toward */
} sinew_playhead;

/* An event that a step passed, forward or backward, or that playing started on. */
typedef struct sinew_crossing {
    sinew_event event;
    uint32_t clip;
    float weight;   /* of the clip in the pose */
    uint64_t count; /* 1, except that a step of over 16 laps reports the further ones together */
} sinew_crossing;

/* What a callback, ragdoll or retarget node of a graph asks for. */
typedef struct sinew_pose_request {
    const char *name; /* the node's, or empty */
    double seconds;   /* since the node started */
    sinew_pose *pose; /* holds its input, and is yours to change */
} sinew_pose_request;

/* A pose of another rig, and the way from there to the graph's. */
typedef struct sinew_foreign_pose {
    const sinew_retarget *retarget;
    const sinew_pose *pose;
} sinew_foreign_pose;

/* What a call may call back, on the calling thread. Any may be NULL, and so may the whole. They
 * must not change the player or the graph state that is in use. */
typedef struct sinew_hooks {
    size_t size;
    void (*on_event)(void *user, const sinew_crossing *crossing);
    void (*on_pose)(void *user, const sinew_pose_request *request);
    void *user;

    /* For the nodes of docs/ik.md. All is in model space. */
    sinew_find_ground *find_ground;
    /* The places of the bodies of sinew_graph_ragdoll, or NULL to leave the pose as it is. */
    const sinew_placement *(*find_bodies)(void *user, const sinew_pose_request *request);
    /* After each solve. `name` is the node's, or empty. */
    void (*on_miss)(void *user, const char *name, float miss);
    /* For a retarget node. With NULL in either field, or the wrong skeletons, its input shows. */
    sinew_foreign_pose (*find_source)(void *user, const sinew_pose_request *request);
} sinew_hooks;

static inline sinew_hooks sinew_hooks_defaults(void)
{
    sinew_hooks hooks;
    memset(&hooks, 0, sizeof hooks);
    hooks.size = sizeof hooks;
    return hooks;
}

/* At the clip's start, or for a negative speed its end, with a weight of 1. A clip that the model
 * lacks plays as the rest pose. */
SINEW_API sinew_player sinew_player_start(const sinew_model *model, uint32_t clip,
                                          sinew_play_mode mode, float speed);

/* Moves it by `seconds` times its speed. Each event fires once for each time that it is passed. */
SINEW_API void sinew_player_advance(const sinew_model *model, sinew_player *player, double seconds,
                                    const sinew_hooks *hooks);

/* For a game that owns the clock: moves it to `time`, which runs on over laps, and fires the events
 * on the way. */
SINEW_API void sinew_player_follow(const sinew_model *model, sinew_player *player, double time,
                                   sinew_time_unit unit, const sinew_hooks *hooks);

/* Starts it anew at `time`, and passes nothing. */
SINEW_API void sinew_player_seek(const sinew_model *model, sinew_player *player, double time,
                                 sinew_time_unit unit);

SINEW_API sinew_playhead sinew_player_locate(const sinew_model *model, const sinew_player *player);

#endif
