// Reading what a harness recorded.

#include "predict/profile.h"
#include "run/run.h"
#include "util/files.h"

void run_add_finding(Arena *arena, Run *run, Finding finding)
{
    run->findings = arena_grow(arena, run->findings, run->finding_count, sizeof *run->findings);
    run->findings[run->finding_count++] = (RunFinding){finding, run->begun ? run->begun - 1 : 0};
}

static const char *field_text(Arena *arena, const char *field, size_t size)
{
    return printable(arena, field, strnlen(field, size));
}

static bool take_finding(Arena *arena, Run *run, const FindingRecord *record)
{
    const char *file = path_name(field_text(arena, record->file, sizeof record->file));
    Finding finding = {
        finding_kind(field_text(arena, record->id, sizeof record->id)),
        field_text(arena, record->message, sizeof record->message),
        *file ? file : NULL,
        .line = record->line > 0 ? record->line : 0,
    };
    if (finding.kind)
        run_add_finding(arena, run, finding);
    return finding.kind != NULL;
}

// The first output that has not come yet, or the number of buffers.
static int next_output(const Case *c, const Outputs *outputs)
{
    int i = 0;
    while (i < c->buffer_count && (!is_output(&c->buffers[i]) || outputs->of[i]))
        i++;
    return i;
}

static bool take_result(Arena *arena, const Case *c, CaseResult *result, RecordHeader header,
                        const void *payload)
{
    bool timed = c->purpose == PURPOSE_TIME;
    int output = next_output(c, &result->outputs);
    if (header.kind == RECORD_OUTPUT && !timed && output < c->buffer_count &&
        header.size == layout_size(&c->buffers[output].layout)) {
        result->outputs.of[output] = payload;
        result->finished = next_output(c, &result->outputs) == c->buffer_count;
    } else if (header.kind == RECORD_TRACE && c->traced) {
        result->trace = payload;
        result->trace_size = header.size;
    } else if (header.kind == RECORD_COUNTS && header.size == sizeof(EmuCounts)) {
        result->counts = payload;
    } else if (header.kind == RECORD_ROUND && timed && header.size == sizeof(RoundRecord) &&
               result->round_count < WARM_UP_ROUNDS + TIMED_ROUNDS) {
        result->rounds = arena_grow(arena, result->rounds, result->round_count, header.size);
        memcpy(&result->rounds[result->round_count++], payload, header.size);
    } else if (header.kind == RECORD_PROFILE) {
        return (result->profile = profile_read(arena, payload, header.size)) != NULL;
    } else if (header.kind == RECORD_STORED) {
        result->stored = payload;
        result->stored_count = header.size / sizeof(StoredValue);
    } else if (header.kind == RECORD_TRIALS) {
        result->trials = (Parcels){(unsigned char *)payload, header.size};
    } else {
        return false;
    }
    return true;
}

static bool take_record(Arena *arena, const Cases *cases, Run *run, RecordHeader header,
                        const void *payload)
{
    switch (header.kind) {
    case RECORD_READY:
        return run->ready = true;
    case RECORD_CASE:
        return run->begun < cases->count && ++run->begun;
    case RECORD_FINDING:
        return header.size == sizeof(FindingRecord) && take_finding(arena, run, payload);
    case RECORD_FAULT:
        run->fault = field_text(arena, payload, header.size);
        return false;
    case RECORD_DONE:
        run->done = run->begun == cases->count;
        return false;
    default:
        return run->begun && take_result(arena, &cases->items[run->begun - 1],
                                         &run->results[run->begun - 1], header, payload);
    }
}

Run records_read(Arena *arena, const Cases *cases, const char *bytes, size_t size)
{
    Run run = {.results = arena_alloc(arena, cases->count, sizeof *run.results), .printed = ""};
    RecordHeader header;
    while (size >= sizeof header) {
        memcpy(&header, bytes, sizeof header);
        if (header.size > size - sizeof header)
            break;
        const void *payload = bytes + sizeof header;
        if ((uintptr_t)payload % _Alignof(uint64_t))
            payload = arena_copy(arena, payload, header.size);
        if (!take_record(arena, cases, &run, header, payload))
            break;
        bytes += sizeof header + header.size;
        size -= sizeof header + header.size;
    }
    return run;
}
