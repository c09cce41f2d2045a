/* What this process may use: the machine's resources, or less inside a cgroup. */
#ifndef SERVER_CONFIG_MACHINE_H
#define SERVER_CONFIG_MACHINE_H

int machine_cores(void);
double machine_memory_mb(void);

/* This process's. */
double machine_resident_bytes(void);

#endif
