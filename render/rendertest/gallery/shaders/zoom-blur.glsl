#ifndef SAMPLES
#define SAMPLES 8
#endif

vec4 shade(Fragment f) {
	vec2 at = f.uv, stride = (vec2(f.source.size) * 0.5 - at) * 0.08 / SAMPLES;
	vec4 sum;
	sum = vec4(0.0f);
	int i = 0;
	do {
		sum += smoothTexel(f.source, at);
		at += stride;
	} while (++i < SAMPLES);
	return sum / SAMPLES;
}
