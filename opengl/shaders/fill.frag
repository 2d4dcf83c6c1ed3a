flat in vec4 color;

out vec4 added;

void main() { added = color; }
