/* Whole files. Each function leaves the cause of a failure in errno. "-" is a standard stream. */
#ifndef SERVER_BASE_FILE_H
#define SERVER_BASE_FILE_H

#include "api/base/body.h"

/* Stops reading soon after `limit` bytes. */
bool file_read(const char *path, size_t limit, text *out);

/* The file appears whole or not at all, and an old one stays until then. */
bool file_write(const char *path, const body *content);

/* Makes it, and any that are missing above it, durably. True if it can then be read. */
bool folder_make(const char *path);

/* These take over the file, which may be -1. */
bool file_read_all(int file, size_t limit, text *out);
bool file_write_all(int file, const body *content);

#endif
