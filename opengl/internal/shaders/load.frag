flat in ivec3 source;

out vec4 result;

void main() { result = texelFetch(atlas, source + ivec3(position, 0), 0); }
