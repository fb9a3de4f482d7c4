// Counting what loads and stores would cost on a card.

#ifndef CHECKS_TRAFFIC_H
#define CHECKS_TRAFFIC_H

#include "checks/access.h"
#include "checks/findings.h"

void emu_count_traffic(Region *region, size_t offset, size_t size, unsigned how, Site site);

static inline void emu_count_access(Region *region, size_t offset, size_t size, unsigned how,
                                    Site site)
{
    size_t bytes_read = how & ACCESS_READ ? size : 0, bytes_written = how & ACCESS_WRITE ? size : 0;
    if (region->space == SPACE_SHARED) {
        emu_counts.shared_loads += (bytes_read + 3) / 4;
    } else {
        emu_counts.loads += (bytes_read + 3) / 4;
        emu_counts.stores += (bytes_written + 3) / 4;
        emu_counts.bytes_to_host += emu_host_may_touch(region) ? bytes_written : 0;
    }
    if (emu_counting_traffic)
        emu_count_traffic(region, offset, size, how, site);
}

// Completes the counts, and prints the launch's share of them if the program was built to.
extern bool emu_printing_counts;
void emu_traffic_end_launch(const EmuCounts *before);

#endif
