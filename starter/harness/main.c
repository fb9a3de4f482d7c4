// The frame of every harness: load the answer, then read, run and record one case after another.
//
// The answer is a shared library, loaded after the harness is linked. Nothing that it defines can
// take the place of a function that the harness calls, the stopwatch's among them.

#include <dlfcn.h>
#include <string.h>

#include "trial.h"

static Answer *load_answer(const char *path, const char *name)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *reason = dlerror();
        const char *symbol = strstr(reason, "undefined symbol: ");
        if (!symbol)
            stop_with_fault("cannot load the answer: %s", reason);
        stop_with_finding("compile", "Your file uses a name that nothing defines (%s).", symbol);
    }
    Answer *answer = NULL;
    void *address = dlsym(library, name);
    if (!address)
        stop_with_finding("compile", "Your file does not define %s.", name);
    memcpy(&answer, &address, sizeof answer);
    return answer;
}

static Buffer new_buffer(const CaseHeader *header, const Layout *layout)
{
    Buffer buffer = {.layout = *layout};
    if (header->purpose == PURPOSE_TIME || !layout_size(layout))
        return buffer;
    buffer.host = malloc(layout_size(layout));
    if (!buffer.host)
        stop_with_fault("the harness is out of memory");
    return buffer;
}

static Buffer read_buffer(FILE *cases, const CaseHeader *header, const Layout *layout)
{
    Buffer buffer = new_buffer(header, layout);
    if (buffer.host && fread(buffer.host, layout_size(layout), 1, cases) != 1)
        stop_with_fault("the file of cases is cut short");
    return buffer;
}

static void run_case(FILE *cases, Trial *trial, const HarnessShape *shape, Answer *answer)
{
    const CaseHeader *header = &trial->header;
    while (shape->name && strcmp(shape->name, header->shape) != 0)
        shape++;
    if (!shape->name)
        stop_with_fault("this chapter's harness has no shape '%s'", header->shape);

    const float *map = header->map;
    Case c = {
        .map = {map[0], map[1], map[2], map[3], map[4], map[5]},
        .filter = (enum cudaTextureFilterMode)header->filter,
        .mode_x = (enum cudaTextureAddressMode)header->modes[0],
        .mode_y = (enum cudaTextureAddressMode)header->modes[1],
        .trial = trial,
    };
    c.source = read_buffer(cases, header, &header->source);
    c.queries = read_buffer(cases, header, &header->queries);
    c.output = new_buffer(header, &header->output);
    if (c.output.host)
        poison_buffer(c.output.host, &header->output);

    record(RECORD_CASE, NULL, 0);
    shape->run(&c, answer);
    collect_arguments(&c);
    if (c.output.host)
        record(RECORD_OUTPUT, c.output.host, layout_size(&header->output));

    free(c.source.host);
    free(c.queries.host);
    free(c.output.host);
}

int harness_main(int argc, char **argv, const HarnessShape *shapes)
{
    if (argc != 5) {
        fprintf(stderr, "usage: harness LIBRARY FUNCTION CASES RECORDS\n");
        return EXIT_FAILURE;
    }
    if (!records_open(argv[4]))
        return EXIT_NO_RECORDS;
    FILE *cases = fopen(argv[3], "rb");
    if (!cases)
        stop_with_fault("cannot open %s", argv[3]);
    setvbuf(stdout, NULL, _IOLBF, 0); // so that a crash does not swallow the answer's printing

    backend_start();
    record(RECORD_READY, NULL, 0);
    Answer *answer = load_answer(argv[1], argv[2]);
    for (Trial trial = {0}; fread(&trial.header, sizeof trial.header, 1, cases) == 1;) {
        run_case(cases, &trial, shapes, answer);
        trial = (Trial){0};
    }
    fclose(cases);
    record(RECORD_DONE, NULL, 0);
    return EXIT_SUCCESS;
}
