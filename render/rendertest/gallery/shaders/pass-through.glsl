vec4 shade(Fragment f) { return f.color; }
