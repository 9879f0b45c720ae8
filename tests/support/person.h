/* One person, rigged in the manner of several programs, whose every pose can be worked out.
 *
 * In its own space it is in metres, stands on Y = 0 and faces +Z. Each limb has a frame, which is
 * the identity in a T-pose. Clip 0, "dance", turns every joint at random, at each quarter of a
 * second for a second. Clip 1, "twist", lasts two seconds, and turns and sways the hips on planted
 * feet. */
#ifndef SINEW_TESTS_PERSON_H
#define SINEW_TESTS_PERSON_H

#include "support/bed.h"

typedef enum rig_style {
    STYLE_MIXAMO,
    STYLE_UNREAL,
    STYLE_RIGIFY, /* deforming bones, which hang from ORG- ones */
    STYLE_VRM,    /* numbered joints, and VRM's map */
    STYLE_CMU,
    STYLE_BIPED,  /* legs on the spine, and arms on the neck */
    STYLE_ELBOWS, /* joints named after joints: its "shoulder" is the upper arm */
    STYLE_DAZ,    /* its limbs' bones are named "Bend" and "Twist" */
    STYLE_NAMELESS,
    STYLE_NAMELESS_TWISTS, /* each limb's bones are cut in two */
    STYLE_COUNT
} rig_style;

typedef enum person_part {
    P_ROOT,
    P_HIPS,
    P_SPINE1,
    P_SPINE2,
    P_SPINE3,
    P_CHEST,
    P_NECK,
    P_NECK2,
    P_HEAD,
    P_CROWN,
    /* On each side: */
    P_COLLAR,
    P_UPPER_ARM,
    P_UPPER_ARM2,
    P_LOWER_ARM,
    P_LOWER_ARM2,
    P_HAND,
    P_HIP,
    P_UPPER_LEG,
    P_UPPER_LEG2,
    P_LOWER_LEG,
    P_FOOT,
    P_TOES,
    P_TOE_TIP,
    P_FINGERS, /* three joints each, from the thumb */
    PART_COUNT = P_FINGERS + 15
} person_part;

typedef struct person_build {
    rig_style style;
    uint64_t axes;    /* the seed of its joints' own axes; 0 leaves them the model's */
    float unit;       /* lengths in a metre; 0 means 1 */
    sinew_quat stage; /* from its own space to the model's; zero means none */
    float arm_drop;   /* radians below a T-pose, at rest */
    float wider_hips, longer_thighs; /* metres */
    bool flips_right;                /* the right side's joints have negative scales */
    bool skinned;        /* a triangle follows each joint, and a rigid one, "prop", the left hand */
    bool rests_in_dance; /* its rest is a frame of the dance, and only its skin is bound upright */
    bool rests_lying;    /* on its back at the origin, as motion capture may */
    bool has_still_clip; /* a third, which holds it upright */
} person_build;

typedef struct person {
    person_build build;
    sinew_scene *scene;
    sinew_model *model;
    uint32_t joints[PART_COUNT][2]; /* in the model, left and right; or SINEW_NONE */
} person;

enum { CLIP_DANCE, CLIP_TWIST };

person *person_open(test_bed *bed, person_build build);
void person_close(person *p);

/* Where a pose has a part, and how it has turned it from a T-pose, in the person's own space. */
sinew_vec3 person_place(test_bed *bed, const person *p, const sinew_pose *pose, person_part part,
                        int side);
sinew_vec3 person_axis(test_bed *bed, const person *p, const sinew_pose *pose, person_part part,
                       int side, sinew_vec3 axis);

#endif
