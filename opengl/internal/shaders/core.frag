// Only the depth of a core is kept.

out vec4 result;

void main() { result = vec4(0); }
