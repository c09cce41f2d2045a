#ifndef TESTS_PORTABLE_WINDOWS_H
#define TESTS_PORTABLE_WINDOWS_H

/* Windows, web tiles, terrains, rays and columns, in both editions. */
void report_windows(void);

#endif
