/* What this process may use: the machine's resources, or less inside a cgroup. */
#ifndef SERVER_CONFIG_MACHINE_H
#define SERVER_CONFIG_MACHINE_H

/* Infinite where there is none. */
typedef struct cgroup_limits {
    double cores, bytes;
} cgroup_limits;

/* The tightest of the listed cgroups and those above them, in either version. */
cgroup_limits machine_cgroup_limits(const char *memberships, const char *mounts);

int machine_cores(void);
double machine_memory_mb(void);

/* This process's. */
double machine_resident_bytes(void);

#endif
