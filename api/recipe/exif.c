/* Read here and not by a library, because what is made of a damaged tag decides a planet. */
#include "api/recipe/exif.h"

#include <string.h>

/* In bytes, of a TIFF's header and of an entry in its directory. */
enum { FIRST_DIRECTORY_AT = 4, ENTRY_SIZE = 12, TYPE_AT = 2, VALUE_AT = 8 };
enum { ORIENTATION_TAG = 0x112, SHORT_TYPE = 3 };

typedef struct tiff {
    const uint8_t *bytes;
    size_t size;
} tiff;

/* 0 past the end. */
static size_t whole_at(tiff file, size_t at, size_t width) {
    size_t value = 0;
    for (size_t i = 0; at + width <= file.size && i < width; i++)
        value = value << 8 | file.bytes[at + (file.bytes[0] == 'M' ? i : width - 1 - i)];
    return value;
}

static size_t find_orientation(tiff file) {
    size_t directory = whole_at(file, FIRST_DIRECTORY_AT, 4);
    for (size_t left = whole_at(file, directory, 2), at = directory + 2; left > 0;
         left--, at += ENTRY_SIZE)
        if (whole_at(file, at, 2) == ORIENTATION_TAG &&
            whole_at(file, at + TYPE_AT, 2) == SHORT_TYPE)
            return whole_at(file, at + VALUE_AT, 2);
    return 0;
}

bool exif_read_orientation(const uint8_t *segment, size_t size, orientation *out) {
    static const char mark[] = "Exif\0";
    if (size < sizeof mark || memcmp(segment, mark, sizeof mark) != 0)
        return false;
    size_t tag = find_orientation((tiff){segment + sizeof mark, size - sizeof mark});
    *out = (orientation){.transposed = tag >= 5 && tag <= 8,
                         .mirrored_across = tag == 2 || tag == 3 || tag == 6 || tag == 7,
                         .mirrored_down = tag == 3 || tag == 4 || tag == 7 || tag == 8};
    return true;
}
