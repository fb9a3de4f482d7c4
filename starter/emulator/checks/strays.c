// Accesses that miss: out of bounds, after a free, misaligned, or on the wrong side of the bus.

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include "checks/access.h"
#include "checks/findings.h"
#include "checks/shadow.h"
#include "execution/grid.h"

typedef struct {
    uintptr_t start, size;
} Range;

// The program's constants, such as strings and tables, which nvcc would copy to the device.
static Range constants[32];
static size_t constant_count;

static int find_constants(struct dl_phdr_info *module, size_t size, void *address)
{
    (void)size;
    for (const Elf64_Phdr *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum;
         part++) {
        Range range = {module->dlpi_addr + part->p_vaddr, part->p_memsz};
        bool read_only =
            part->p_type == PT_GNU_RELRO || (part->p_type == PT_LOAD && !(part->p_flags & PF_W));
        if (read_only && (uintptr_t)address - range.start < range.size) {
            constants[constant_count++ % COUNT_OF(constants)] = range;
            return 1;
        }
    }
    return 0;
}

static bool is_constant(uintptr_t address)
{
    for (size_t i = 0; i < constant_count && i < COUNT_OF(constants); i++)
        if (address - constants[i].start < constants[i].size)
            return true;
    return dl_iterate_phdr(find_constants, (void *)address);
}

static bool is_given_to_every_thread(uintptr_t address)
{
    const void *const built_in[] = {&threadIdx, &blockIdx, &blockDim, &gridDim};
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        if (address - (uintptr_t)built_in[i] < sizeof(uint3))
            return true;
    return address - (uintptr_t)emu_grid.arguments < emu_grid.argument_size;
}

static bool is_mapped(uintptr_t address)
{
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    return msync((void *)(address & -page), page, MS_ASYNC) == 0;
}

static void report_outside(const Region *region, uintptr_t address, size_t size, unsigned how,
                           Site site)
{
    if (emu_reported("out-of-bounds", site))
        return;
    if (region->freed) {
        emu_report_in_thread("out-of-bounds", site, "Use after free: %s was freed at %s",
                             emu_region_name(region).text, emu_site_name(region->freed_at).text);
        return;
    }
    if (emu_holds(region, address, 1) && region->element_size)
        address = (uintptr_t)region->start + region->size; // only its end sticks out
    emu_report_in_thread("out-of-bounds", site, "%s %s", emu_access_name(how),
                         emu_place_name(region, address, size).text);
}

void emu_check_stray(uintptr_t address, size_t size, unsigned how, Site site)
{
    bool in_heap = emu_in_heap(address);
    if (!in_heap && !(how & ACCESS_WRITE) && is_given_to_every_thread(address))
        return;
    const Region *region = emu_region_near((void *)address);
    bool in_margin = region && emu_in_margin(region, address, size);
    if (!in_heap && !in_margin && !(how & ACCESS_WRITE) && is_constant(address))
        return;

    if (region) {
        report_outside(region, address, size, how, site);
        if (in_margin)
            return;
    } else if (address >> 55 == 1 || (!in_heap && is_mapped(address))) {
        emu_report_in_thread("host-pointer", site,
                             "%s host memory, which a kernel cannot reach (it needs memory from "
                             "cudaMalloc, filled by cudaMemcpy)",
                             emu_access_name(how));
    } else {
        emu_report_in_thread("out-of-bounds", site, "%s an address %s", emu_access_name(how),
                             address < 1 << 20 ? "reached through a null pointer"
                                               : "far outside every allocation");
    }
    emu_stop_thread(cudaErrorIllegalAddress);
}

void emu_check_host_access(uintptr_t address, size_t size, unsigned how, Site site)
{
    Region *region = emu_region_near((void *)address);
    if (!region)
        return;
    bool inside = !region->freed && emu_holds(region, address, size);
    if (region->is_variable && !inside)
        return;
    if (!emu_host_may_touch(region)) {
        if (!emu_reported("device-pointer", site))
            emu_report("device-pointer", site,
                       "%s device memory in host code: %s. The host reaches it only through %s.",
                       emu_access_name(how), emu_place_name(region, address, size).text,
                       region->is_variable ? "cudaMemcpyToSymbol and cudaMemcpyFromSymbol"
                                           : "cudaMemcpy");
    } else if (!inside) {
        report_outside(region, address, size, how, site);
    } else if (how & ACCESS_WRITE && region->written) {
        emu_copy_written(region, (char *)address, NULL, NULL, size);
    }
    if (!emu_in_margin(region, address, size))
        emu_exit_failing();
}

void emu_misaligned(uintptr_t address, size_t alignment, Site site)
{
    const Region *region = emu_region_near((void *)address);
    if (emu_checking)
        emu_report_in_thread("misaligned", site,
                             "An access that must start on a multiple of %zu bytes starts at byte "
                             "%lld of %s",
                             alignment,
                             (long long)(address - (region ? (uintptr_t)region->start : 0)),
                             region ? emu_region_name(region).text : "memory");
    emu_stop_kernel(cudaErrorMisalignedAddress);
}
