// The interface of emulator.h: starting the checks, and bracketing a call or a whole program.

#include <stdlib.h>

#include "checks/checks.h"
#include "checks/pending.h"
#include "checks/shadow.h"
#include "execution/machine.h"
#include "texture/texture.h"

bool emu_checking, emu_checking_lightly, emu_counting_traffic;
bool emu_following_values = true;
EmuCounts emu_counts;
EmuProbe emu_probe;

static uint64_t first_allocation; // of the present call
static size_t earlier_findings;
static bool in_call, checking_whole_program;

// The order matters: origins are read from the race check's stamps, for one.
static void choose_observers(void)
{
    bool fully = emu_checking && !emu_checking_lightly;
    const struct {
        const Observer *observer;
        bool wanted;
    } all[] = {
        {&emu_mishap_check, emu_checking},
        {&emu_access_check, emu_checking},
        {&emu_variable_check, emu_checking},
        {&emu_order_keeper, fully},
        {&emu_race_check, fully},
        {&emu_copy_keeper, fully},
        {&emu_word_counter, emu_checking || in_call},
        {&emu_idle_check, emu_checking && in_call},
        {&emu_work_check, emu_loops.most_work && in_call},
        {&emu_traffic_counter, emu_counting_traffic},
        {&emu_shuffle_check, fully || emu_counting_traffic},
        {&emu_origin_tracker, emu_counting_traffic && in_call && emu_following_values},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        emu_remove_observer(all[i].observer);
        if (all[i].wanted)
            emu_add_observer(all[i].observer);
    }
}

void emu_set_light_checks(bool light)
{
    API_CALL_ALWAYS();
    emu_checking_lightly = light;
    choose_observers();
}

void emu_set_following(bool follow)
{
    emu_following_values = follow;
}

void emu_start_checks(void (*handler)(const EmuFinding *finding))
{
    emu_checking = true;
    emu_set_handler(handler);
    emu_catch_signals();
    emu_watch_streams();
    choose_observers();
}

void emu_stop_checks(void)
{
    emu_checking = false;
    choose_observers();
}

void emu_describe(const void *data, const EmuLayout *layout)
{
    API_CALL_ALWAYS();
    Region *region = emu_region_at(data);
    if (!region)
        return;
    snprintf(region->name, sizeof region->name, "%s", layout->name ? layout->name : "");
    region->element_size = layout->element_size;
    region->pitch = layout->pitch;
    region->row_bytes = layout->pitch ? layout->width * layout->element_size : 0;
    region->rows = layout->height;
    region->described = true;
    region->is_output = layout->output;
    if (layout->unwritten && emu_checking && !emu_checking_lightly &&
        emu_probe != EMU_PROBE_LAUNCHES_ONLY)
        emu_mark_filler(region);
}

static void report_leaks(void)
{
    static const char *const freed_by[] = {[SPACE_DEVICE] = "cudaFree",
                                           [SPACE_MANAGED] = "cudaFree",
                                           [SPACE_PINNED] = "cudaFreeHost",
                                           [SPACE_ARRAY] = "cudaFreeArray"};
    size_t cursor = 0;
    for (const Region *region; (region = emu_next_allocation(&cursor));)
        if (region->serial >= first_allocation)
            emu_report("leak", region->made_at,
                       "The %zu bytes allocated here are never freed with %s.", region->size,
                       freed_by[region->space]);
    for (size_t i = 0; i < emu_texture_count; i++)
        if (emu_textures[i].live && !emu_textures[i].of_reference &&
            emu_textures[i].serial >= first_allocation)
            emu_report("leak", emu_textures[i].made_at,
                       "The %s object created here is never given to cudaDestroy%sObject.",
                       emu_textures[i].is_surface ? "surface" : "texture",
                       emu_textures[i].is_surface ? "Surface" : "Texture");
}

void emu_begin_call(bool count_traffic, EmuProbe probe)
{
    API_CALL_ALWAYS();
    emu_counts = (EmuCounts){0};
    emu_counting_traffic = count_traffic;
    emu_probe = probe;
    first_allocation = emu_allocations_made;
    earlier_findings = emu_finding_count();
    emu_idle_warps = 0;
    in_call = true;
    choose_observers();
    emu_watch_for_blocking(true);
}

EmuCounts emu_counts_so_far(void)
{
    EmuCounts counts = emu_counts;
    counts.laps = emu_loops.laps;
    counts.work = emu_work_done();
    counts.is_partial = in_call;
    return counts;
}

EmuCounts emu_end_call(void)
{
    API_CALL_ALWAYS();
    emu_watch_for_blocking(false);
    emu_flush_printf();
    emu_count_output_origins();
    if (emu_checking) {
        emu_report_ignored_errors(emu_finding_count() > earlier_findings);
        if (!earlier_fault) // or else nothing could be freed
            report_leaks();
    }
    emu_counting_traffic = in_call = false;
    emu_probe = EMU_PROBE_NONE;
    choose_observers();
    return emu_counts_so_far();
}

int __emu_check_program(int print_counts)
{
    if (!emu_checking)
        emu_start_checks(NULL);
    checking_whole_program = true;
    emu_printing_counts |= print_counts;
    emu_counting_traffic |= print_counts;
    choose_observers();
    return 0;
}

// This runs after the program's own destructors, which may still free memory.
__attribute__((destructor(101))) static void at_exit(void)
{
    if (emu_running.in_kernel)
        return;
    if (in_call && emu_checking)
        emu_report_ignored_errors(true);
    if (!checking_whole_program)
        return;
    emu_end_call();
    if (emu_finding_count()) {
        fflush(NULL);
        emu_exit_failing();
    }
}
