flat in ivec3 source;

out vec4 result;

void main() { result = texelFetch(picture, source.xy + ivec2(position), 0); }
