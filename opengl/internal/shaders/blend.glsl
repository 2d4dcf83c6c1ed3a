#if BACKDROP
// The modes that must read the destination. They follow Blend in
// software/internal/kernel, on channels from 0 to 255.

// Stands in for a zero divisor.
const float tiny = 1.0 / 1048576.0;

vec3 hardLight(vec3 s, float sa, vec3 d, float da) {
	return mix(sa * da - 2.0 * (da - d) * (sa - s), 2.0 * s * d, lessThanEqual(s + s, vec3(sa)));
}

vec3 softLight(vec3 s, float sa, vec3 d, float da) {
	vec3 m = d / max(da, 1.0);
	vec3 lift = mix(sqrt(m) - m, ((16.0 * m - 12.0) * m + 3.0) * m, lessThanEqual(m, vec3(0.25)));
	lift = mix(lift, m * (1.0 - m), lessThanEqual(s + s, vec3(sa)));
	return d * sa + da * (s + s - sa) * lift;
}

// sa * da * B(d/da, s/sa), where B is the mode's W3C mixing function.
vec3 mixed(int mode, vec3 s, float sa, vec3 d, float da) {
	if (mode == MULTIPLY) return s * d;
	if (mode == OVERLAY) return hardLight(d, da, s, sa);
	if (mode == DARKEN) return min(s * da, d * sa);
	if (mode == LIGHTEN) return max(s * da, d * sa);
	if (mode == COLOR_DODGE) return min(d * sa * sa / max(sa - s, tiny), sa * da);
	if (mode == COLOR_BURN) return sa * da - min((da - d) * sa * sa / max(s, tiny), sa * da);
	if (mode == HARD_LIGHT) return hardLight(s, sa, d, da);
	if (mode == SOFT_LIGHT) return softLight(s, sa, d, da);
	if (mode == DIFFERENCE) return abs(s * da - d * sa);
	if (mode == EXCLUSION) return s * da + d * sa - 2.0 * s * d;
	if (mode == SUBTRACT) return max(d * sa - s * da, 0.0);
	return max(s * da + d * sa - sa * da, 0.0); // linear burn
}

// A quotient that is not a tie is at least 1/510 from one, so the nudge only
// keeps an inexact division from rounding a tie down.
vec4 withAlpha(vec4 p, float alpha) { return vec4(floor(p.rgb * alpha / max(p.a, 1.0) + 0.501), alpha); }

vec4 blend(int mode, vec4 s, vec4 d) {
	if (mode == COPY_RGB) return withAlpha(s, d.a);
	if (mode == COPY_ALPHA) return withAlpha(d, s.a);
	vec4 sum = s * (255.0 - d.a) + d * (255.0 - s.a) + vec4(mixed(mode, s.rgb, s.a, d.rgb, d.a), s.a * d.a);
	sum = floor(sum * (1.0 / 255.0) + 0.5);
	return min(sum, sum.a);
}
#endif
