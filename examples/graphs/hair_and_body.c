/* A hair machine layered over a body machine, whose states are blend trees.
 *     hair_and_body assets/demo.glb examples/graphs/hair_and_body.json */
#include "character.h"

static void play_and_tell(character *c, int seconds)
{
    character_play(c, 60 * seconds);
    printf("%s with %s hair\n", character_inspect(c, "body").state,
           character_inspect(c, "hair").state);
}

int main(int argc, char **argv)
{
    character c = character_open(argc, argv);
    character_set(&c, "speed", 1.3f);
    play_and_tell(&c, 1);
    character_set(&c, "in_water", true);
    play_and_tell(&c, 1);
    character_set(&c, "in_water", false);
    character_set(&c, "enemy", true);
    play_and_tell(&c, 1);
    play_and_tell(&c, 4); /* the hair dries when its cycle is through */
    character_close(&c);
}
