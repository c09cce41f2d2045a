#include "server/config/machine.h"

#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A file's first number, divided by its second if it has one. Infinity for "max", -1 or no file. */
static double read_limit(const char *folder, const char *name) {
    char path[1024], line[64] = "", *rest;
    snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    bool read = fgets(line, sizeof line, file);
    fclose(file);
    double value = strtod(line, &rest), period = strtod(rest, NULL);
    return read && value > 0 ? value / (period > 0 ? period : 1) : INFINITY;
}

/* The tightest limit in this process's version 2 cgroup and those above it. */
static double cgroup_limit(const char *name) {
    char line[768], folder[768] = "";
    FILE *file = fopen("/proc/self/cgroup", "re");
    while (file && fgets(line, sizeof line, file))
        if (strncmp(line, "0::", 3) == 0)
            snprintf(folder, sizeof folder, "%.*s", (int)strcspn(line + 3, "\n"), line + 3);
    if (file)
        fclose(file);
    double limit = read_limit(folder, name);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = 0;
        limit = fmin(limit, read_limit(folder, name));
    }
    return limit;
}

int machine_cores(void) {
    cpu_set_t allowed;
    double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                       ? CPU_COUNT(&allowed)
                       : (double)sysconf(_SC_NPROCESSORS_ONLN);
    double version_1 =
        read_limit("/cpu", "cpu.cfs_quota_us") / read_limit("/cpu", "cpu.cfs_period_us");
    return (int)fmax(1, ceil(fmin(cores, fmin(cgroup_limit("cpu.max"), version_1))));
}

double machine_memory_mb(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return fmin(bytes,
                fmin(cgroup_limit("memory.max"), read_limit("/memory", "memory.limit_in_bytes"))) /
           (1 << 20);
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
