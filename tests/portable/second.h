/* Edition 2 is not frozen, so its hashes are only compared from build to build. */
#ifndef TESTS_PORTABLE_SECOND_H
#define TESTS_PORTABLE_SECOND_H

void report_second_edition(void);

#endif
