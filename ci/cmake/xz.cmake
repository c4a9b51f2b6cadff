# Usage: cmake -D file=PATH -P xz.cmake
# xz makes the wasm a fifth smaller than gzip does. A higher level only costs its reader memory.
file(ARCHIVE_CREATE OUTPUT ${file}.xz PATHS ${file} FORMAT raw COMPRESSION XZ COMPRESSION_LEVEL 6)
