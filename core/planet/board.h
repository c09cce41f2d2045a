/* Cells as a board for strategy games. Part of planet.h. */
#ifndef CORE_PLANET_BOARD_H
#define CORE_PLANET_BOARD_H

#define PLANET_NO_CELL UINT32_MAX

typedef enum planet_resource {
    PLANET_RESOURCE_ORE,
    PLANET_RESOURCE_GEMS,
    PLANET_RESOURCE_STONE,
    PLANET_RESOURCE_COAL,
    PLANET_RESOURCE_OIL,
    PLANET_RESOURCE_SALT,
    PLANET_RESOURCE_ICE,
    PLANET_RESOURCE_TIMBER,
    PLANET_RESOURCE_GRAIN,
    PLANET_RESOURCE_PASTURE,
    PLANET_RESOURCE_FURS,
    PLANET_RESOURCE_SPICES,
    PLANET_RESOURCE_FISH,
    PLANET_RESOURCE_WHALES,
    PLANET_RESOURCE_COUNT
} planet_resource;

extern const char *const planet_resource_names[PLANET_RESOURCE_COUNT];

/* Of a cell's whole area. */
typedef struct planet_plot {
    float land_share;                             /* lakes count as land */
    float temperature, rain;                      /* the year's mean, and its millimetres */
    float ruggedness, fertility, habitable_share; /* 0 to 1 */
    uint8_t koppen;
    bool lake;           /* it holds one, or a river ends in it */
    unsigned resources;  /* a bit for each planet_resource */
    uint32_t landmass;   /* a feature's id; 0 at sea */
    uint32_t land_group; /* the least cell that can be reached from it by land, or PLANET_NO_CELL */
    uint32_t flows_to;   /* the neighbour that its river runs to, or PLANET_NO_CELL */
    uint32_t river;      /* that river's number, if it has a discharge */
    double discharge;    /* cubic metres a second at Earth's size, or 0 */
} planet_plot;

typedef struct planet_board {
    /* A cell is sea if most of it is. Its sample has the mean height and colour and the commonest
     * biome of that greater part. */
    planet_cell *cells;
    planet_plot *plots; /* NULL in edition 1, whose cells are sampled at their centres */
    size_t count;
} planet_board;

/* As planet_cells_create. From edition 2, `spacing` is no finer than planet_board_spacing. Call
 * planet_board_free whatever this returns. */
planet_status planet_board_create(const planet_field *field, planet_lattice lattice, int count,
                                  double spacing, const planet_runner *runner, planet_board *out);
void planet_board_free(planet_board *board);

/* Metres: that of the atlas. */
double planet_board_spacing(double radius);

/* The land cell that holds a direction, or else the nearest of that cell's land neighbours, or else
 * PLANET_NO_CELL. */
uint32_t planet_board_land_cell(const planet_board *board, planet_vec3 direction);

enum { PLANET_FOOTPRINT_POINTS = 2048 };

/* A cell in latitude and longitude: one ring, or one on each side of the date line. */
typedef struct planet_footprint {
    planet_ring rings[2];
    size_t ring_count;
    planet_lon_lat points[PLANET_FOOTPRINT_POINTS]; /* which the rings point into */
} planet_footprint;

void planet_cell_footprint(const planet_cell *cell, planet_footprint *out);

enum { PLANET_PLAYERS_MAX = 64 };

typedef enum planet_starts_outcome {
    PLANET_STARTS_FOUND,
    PLANET_STARTS_TOO_FEW_CELLS, /* that anyone could start on */
    PLANET_STARTS_TOO_CLOSE,     /* whatever their scores */
    PLANET_STARTS_TOO_UNEQUAL    /* those that are far enough apart */
} planet_starts_outcome;

typedef struct planet_starts {
    planet_starts_outcome outcome;
    struct planet_start {
        uint32_t cell;
        double score;
    } starts[PLANET_PLAYERS_MAX];
    size_t count;    /* all the players, or 0 */
    size_t eligible; /* cells */
    int reach;       /* a score is that of the cells within so many steps */
    /* Radians between the nearest two starts, and the least that would do. */
    double separation, least_separation;
} planet_starts;

/* Land cells far apart, whose greatest score is under 1.15 times their least. Needs plots. */
planet_status planet_starts_find(const planet_board *board, size_t players,
                                 const planet_runner *runner, planet_starts *out);

#endif
