#include "server/config/machine.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A file's first number, divided by its second if it has one. Infinity for "max", -1 or no file. */
static double read_limit(const char *folder, const char *name) {
    char path[PATH_MAX + 64], line[64] = "", *rest;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    bool read = fgets(line, sizeof line, file);
    fclose(file);
    double value = strtod(line, &rest), period = strtod(rest, NULL);
    return read && value > 0 ? value / (period > 0 ? period : 1) : INFINITY;
}

/* Each version of cgroups has its own files, so the other's set no limit. */
static void tighten(cgroup_limits *self, const char *folder) {
    double version_1 =
        read_limit(folder, "cpu.cfs_quota_us") / read_limit(folder, "cpu.cfs_period_us");
    self->cores = fmin(self->cores, fmin(read_limit(folder, "cpu.max"), version_1));
    self->bytes = fmin(self->bytes, fmin(read_limit(folder, "memory.max"),
                                         read_limit(folder, "memory.limit_in_bytes")));
}

cgroup_limits machine_cgroup_limits(const char *memberships, const char *mounts) {
    cgroup_limits limits = {INFINITY, INFINITY};
    char line[1024], folder[PATH_MAX];
    FILE *file = fopen(memberships, "re");
    /* A line is NUMBER:CONTROLLERS:PATH. Version 1 mounts each under its controllers' names. */
    while (file && fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":"), *path = strsep(&rest, "\n");
        if (!path)
            continue;
        snprintf(folder, sizeof folder, "%s/%s%s/", mounts, controllers, path);
        for (char *slash; (slash = strrchr(folder + strlen(mounts), '/'));) {
            *slash = 0;
            tighten(&limits, folder);
        }
    }
    if (file)
        fclose(file);
    return limits;
}

static cgroup_limits own_limits(void) {
    return machine_cgroup_limits("/proc/self/cgroup", "/sys/fs/cgroup");
}

int machine_cores(void) {
    cpu_set_t allowed;
    double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                       ? CPU_COUNT(&allowed)
                       : (double)sysconf(_SC_NPROCESSORS_ONLN);
    return (int)fmax(1, ceil(fmin(cores, own_limits().cores)));
}

double machine_memory_mb(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return fmin(bytes, own_limits().bytes) / (1 << 20);
}

double machine_resident_bytes(void) {
    char line[128] = "", *rest;
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return 0;
    bool read = fgets(line, sizeof line, file);
    fclose(file);
    return read && strtod(line, &rest) > 0 ? strtod(rest, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
}
