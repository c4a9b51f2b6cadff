#version 300 es
// Only depth is wanted.
void main() {}
