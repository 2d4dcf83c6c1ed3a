// Takes for each pixel the one under its centre. Here run is the size of the output, and then 1
// for the crisp filter.

uniform ivec4 tile; // where the texture lies in the whole picture, and that picture's size

out vec4 result;

vec4 pixelAt(int x, int y) { return texelFetch(picture, ivec2(x, y) - tile.xy, 0); }

// The linear filter on a copy in which each pixel is repeated, at a place within the pixel at.
vec4 crisp(ivec2 at, vec2 within, ivec2 size) {
	vec2 repeats = max(floor((vec2(size + tile.zw / 2) + 0.5) / vec2(tile.zw)), 1.0);
	vec2 weight = max(0.5 - min(within, 1.0 - within) * repeats, 0.0);
	ivec2 last = min(tile.zw, tile.xy + textureSize(picture, 0)) - 1;
	ivec2 other = clamp(at + 2 * ivec2(greaterThan(within, vec2(0.5))) - 1, tile.xy, last);
	return mix(mix(pixelAt(at.x, at.y), pixelAt(other.x, at.y), weight.x),
		mix(pixelAt(at.x, other.y), pixelAt(other.x, other.y), weight.x), weight.y);
}

void main() {
	ivec2 d = ivec2(position) + view.xy, size = run.xy;
	// Dividing whole numbers is slow, so a float quotient is put right by its remainder.
	ivec2 dividend = (2 * d + 1) * tile.zw, divisor = 2 * size;
	ivec2 at = ivec2(vec2(dividend) / vec2(divisor));
	ivec2 rest = dividend - at * divisor;
	at += ivec2(greaterThanEqual(rest, divisor)) - ivec2(lessThan(rest, ivec2(0)));
	if (run.z != 0) {
		result = crisp(at, vec2(dividend - at * divisor) / vec2(divisor), size);
	} else {
		result = pixelAt(at.x, at.y);
	}
}
