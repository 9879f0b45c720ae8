// A character of a crowd, as docs/engines.md describes. It follows vat.glsl.
//
//     leaving = (clip, seconds at clock 0, speed, the fade at clock 0)
//     playing = (clip, seconds at clock 0, speed, the fade's rise in a second)
SinewVatMoment sinew_vat_character(sampler2D table, SinewVat vat, vec4 leaving, vec4 playing, float clock)
{
    int clip = int(playing.x + 0.5), old = int(leaving.x + 0.5);
    float seconds = sinew_vat_wrap(table, vat, clip, playing.y + playing.z * clock);
    float fade = leaving.w + playing.w * clock;
    if (fade >= 1.0)
        return sinew_vat_at(table, vat, clip, seconds);
    float old_seconds = sinew_vat_wrap(table, vat, old, leaving.y + leaving.z * clock);
    return sinew_vat_fade(table, vat, sinew_vat_at(table, vat, old, old_seconds), clip, seconds, fade);
}
