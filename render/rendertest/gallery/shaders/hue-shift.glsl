uniform float turn; // = 0.3

vec3 toHSV(vec3 c) {
	float high = max(c.r, max(c.g, c.b)), range = high - min(c.r, min(c.g, c.b)), hue;
	if (range == 0.0) hue = 0.0;
	else if (high == c.r) hue = (c.g - c.b) / range;
	else if (high == c.g) hue = 2.0 + (c.b - c.r) / range;
	else hue = 4.0 + (c.r - c.g) / range;
	return vec3(hue / 6.0, high > 0.0 ? range / high : 0.0, high);
}

vec3 toRGB(vec3 c) { return c.z * mix(vec3(1), clamp(abs(mod(c.x * 6.0 + vec3(0, 4, 2), 6.0) - 3.0) - 1.0, 0, 1), c.y); }

vec4 shade(Fragment f) {
	vec3 hsv = toHSV(f.color.rgb);
	hsv.x += turn;
	return vec4(toRGB(hsv), f.color.a);
}
