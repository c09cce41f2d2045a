/* The atlas, the board and star systems. */
#ifndef TESTS_PORTABLE_GAMES_H
#define TESTS_PORTABLE_GAMES_H

void report_games(void);

#endif
