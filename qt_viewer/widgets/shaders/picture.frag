uniform SAMPLER picture;
uniform vec2 corner; // The picture's top left, in window coordinates.
uniform vec2 size;   // On the screen, in device pixels.
uniform float unit;  // The stored value that a texel of 1 stands for.
uniform vec2 levels;
uniform int channels;
out vec4 colour;

void main()
{
    // In whole numbers, so that every GPU picks the same texel for a screen pixel that lies between two.
    uvec2 screen = uvec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y);
    uvec2 texel = (2u * screen + 1u) * uvec2(textureSize(picture, 0)) / (2u * uvec2(size));

    vec3 value = vec3(texelFetch(picture, ivec2(texel), 0).rgb);
    if (unit != 1.0)
        value = round(value * unit);
    vec3 shade = clamp((value - levels.x) / (levels.y - levels.x), 0.0, 1.0);
    shade = mix(shade, vec3(0), isnan(value));
    colour = vec4(channels == 1 ? shade.rrr : channels == 2 ? vec3(shade.rg, 0) : shade, 1);
}
