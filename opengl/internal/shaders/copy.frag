flat in ivec3 source; // where the framebuffer's first pixel would be copied from

out vec4 result;

void main() { result = texelFetch(picture, source + ivec3(position, 0), 0); }
