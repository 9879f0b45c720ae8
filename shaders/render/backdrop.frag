// The sky, and the ground at y = 0. It has no depth, so it hides nothing that dips below it.

const vec3 GROUND = vec3(0.56, 0.50, 0.42);
const vec3 ZENITH = vec3(0.42, 0.58, 0.82);

in vec2 screen;
out vec4 pixel;

void main()
{
    vec3 ray = normalize(view.forward.xyz + screen.x * view.right.xyz + screen.y * view.up.xyz);
    vec3 position = view.eye.xyz + ray * view.eye.y / max(-ray.y, 1e-4);
    vec3 ground = GROUND * (SKY + SUN * view.to_sun.y * sunlight(position, vec3(0.0)));
    vec3 sky = mix(HAZE, ZENITH, smoothstep(0.0, 0.5, ray.y));
    bool sees_ground = ray.y < 0.0 && view.eye.y > 0.0;
    pixel = vec4(mix(ground, sky, sees_ground ? haze(position) : 1.0), 1.0);
}
