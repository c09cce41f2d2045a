#include <stdlib.h>
#include <sys/mman.h>

#include "core/planet.h"

void *planet_alloc(size_t bytes) {
#ifdef MADV_HUGEPAGE
    /* Faulting in small pages costs more than generating what goes into them. */
    const size_t huge_page = (size_t)2 << 20;
    if (bytes >= huge_page) {
        void *block;
        if (posix_memalign(&block, huge_page, bytes) != 0)
            return NULL;
        madvise(block, bytes, MADV_HUGEPAGE);
        return block;
    }
#endif
    return malloc(bytes ? bytes : 1);
}
