// Takes for each pixel the one under its centre. Here run is the size of the output.

uniform ivec4 tile; // where the texture lies in the whole picture, and that picture's size

out vec4 result;

void main() {
	ivec2 d = ivec2(position) + view.xy;
	// Dividing whole numbers is slow, so a float quotient is put right by its remainder.
	ivec2 dividend = (2 * d + 1) * tile.zw, divisor = 2 * run;
	ivec2 at = ivec2(vec2(dividend) / vec2(divisor));
	ivec2 rest = dividend - at * divisor;
	at += ivec2(greaterThanEqual(rest, divisor)) - ivec2(lessThan(rest, ivec2(0)));
	result = texelFetch(picture, ivec3(at - tile.xy, 0), 0);
}
