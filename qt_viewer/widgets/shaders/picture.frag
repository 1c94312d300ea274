// CHANNELS, PLANES and TAPS are defined before this.
uniform sampler2D picture;
uniform sampler2D colours; // A row for each channel.
uniform vec2 corner;       // The middle of the viewport's top left pixel, in window coordinates.
// Where that pixel looks, in two parts, so that a float is exact enough at any zoom.
uniform ivec2 firstTexel;
uniform vec2 fraction;
uniform vec2 texelsPerPixel;
uniform vec2 tapDistance;     // In texels; 0 along an axis that is enlarged.
uniform float unit;           // The stored value that a texel of 1 stands for.
uniform vec4 scales[CHANNELS]; // Low, 1 / (high - low), gamma, and whether it is visible.
uniform float saturation;
uniform vec4 saturatedColour; // Transparent if there is no such mark.
uniform vec4 nanColour;
out vec4 colour;

void main()
{
    vec2 place = fraction + vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y) * texelsPerPixel;
    ivec2 plane = textureSize(picture, 0) / ivec2(1, PLANES);
    vec3 sum = vec3(0);
    bool saturated = false;
    bool missing = false;
    for (int channel = 0; channel < CHANNELS; ++channel) {
        vec4 scale = scales[channel];
        float total = 0.0;
        float count = 0.0;
        for (int tap = 0; tap < TAPS * TAPS; ++tap) {
            vec2 offset = (vec2(tap % TAPS, tap / TAPS) - 0.5 * float(TAPS - 1)) * tapDistance;
            ivec2 texel = clamp(firstTexel + ivec2(floor(place + offset)), ivec2(0), plane - 1);
#if PLANES > 1
            float value = texelFetch(picture, texel + ivec2(0, channel * plane.y), 0).r;
#else
            float value = texelFetch(picture, texel, 0)[channel];
#endif
            value = unit == 1.0 ? value : round(value * unit);
            bool known = !isnan(value);
            missing = missing || (!known && scale.w != 0.0);
            saturated = saturated || (value >= saturation && known && scale.w != 0.0);
            total += known ? clamp((value - scale.x) * scale.y, 0.0, 1.0) : 0.0;
            count += known ? 1.0 : 0.0;
        }
        float shade = total / max(count, 1.0);
        shade = scale.z == 1.0 || shade == 0.0 ? shade : pow(shade, scale.z);
        sum += min(count, 1.0) * texelFetch(colours, ivec2(shade * 255.0 + 0.5, channel), 0).rgb;
    }
    sum = mix(min(sum, 1.0), saturatedColour.rgb, saturated ? saturatedColour.a : 0.0);
    colour = vec4(mix(sum, nanColour.rgb, missing ? nanColour.a : 0.0), 1);
}
