#include "server/config/machine.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "server/base/file.h"
#include "tests/unit/support/test.h"

static void put(const char *folder, const char *name, const char *content) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    ck_assert(folder_make(folder));
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(content, file) >= 0 && fclose(file) == 0);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

TEST_EACH(the_tightest_limit_above_a_service_holds_in_either_version_of_cgroups, 2) {
    char root[] = "/tmp/planetd-XXXXXX";
    ck_assert(mkdtemp(root) && chdir(root) == 0);
    if (index == 0) {
        put(".", "cgroup", "5:memory:/system/a.service\n3:cpu,cpuacct:/system/a.service\n0::/\n");
        put("./memory", "memory.limit_in_bytes", "9223372036854771712\n");
        put("./memory/system", "memory.limit_in_bytes", "1000\n");
        put("./memory/system/a.service", "memory.limit_in_bytes", "2000\n");
        put("./cpu,cpuacct", "cpu.cfs_quota_us", "-1\n");
        put("./cpu,cpuacct", "cpu.cfs_period_us", "100000\n");
        put("./cpu,cpuacct/system/a.service", "cpu.cfs_quota_us", "150000\n");
        put("./cpu,cpuacct/system/a.service", "cpu.cfs_period_us", "100000\n");
    } else {
        put(".", "cgroup", "0::/system/a.service\n");
        put(".", "memory.max", "1000\n");
        put("./system", "cpu.max", "max 100000\n");
        put("./system/a.service", "memory.max", "max\n");
        put("./system/a.service", "cpu.max", "150000 100000\n");
    }
    const cgroup_limits found = machine_cgroup_limits("cgroup", ".");
    ck_assert(found.cores == 1.5 && found.bytes == 1000);
    ck_assert(isinf(machine_cgroup_limits("none", ".").bytes));
    ck_assert_int_eq(nftw(root, remove_entry, 8, FTW_DEPTH), 0);
}
