// Preloaded into a program, it makes every sync of a file under SLOW_DISK_FOLDER take SLOW_DISK_MS longer.

#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int slowly(long call, int descriptor) {
    char link[64];
    char path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, getenv("SLOW_DISK_FOLDER")) == path)
        usleep(1000 * atoi(getenv("SLOW_DISK_MS")));
    return (int)syscall(call, descriptor);
}

int fsync(int descriptor) {
    return slowly(SYS_fsync, descriptor);
}

int fdatasync(int descriptor) {
    return slowly(SYS_fdatasync, descriptor);
}
