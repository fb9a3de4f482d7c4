// The symbols of an answer, and the ones that it may not have.

#include "compile/symbols.h"

#include <elf.h>
#include <fnmatch.h>
#include <string.h>

#include "util/text.h"

// Patterns as the shell has them, between spaces.
static const struct {
    bool defined;
    const char *patterns;
    const char *reason;
} rules[] = {
    {true, "cuda[A-Z]* cu[A-Z]* emu_* __emu_* clock clock_gettime gettimeofday",
     "that belongs to CUDA or to the harness's stopwatch"},
    {false, "pthread_create thrd_create _ZNSt6thread15_M_start* timer_create aio_*",
     "an answer may not start host threads: its work belongs in kernels"},
    {false, "fork vfork _Fork clone clone3 exec[lv]* fexecve system popen posix_spawn* daemon",
     "an answer may not start other programs"},
    {false,
     "open open64 openat* __open* creat* fopen* freopen* fdopen opendir unlink* remove rename* "
     "*link linkat symlinkat *truncate* write pwrite* writev dup dup[23] socket* "
     "_ZNSt13basic_filebuf*open* _ZNSt1[34]basic_*fstream*",
     "an answer may not use files or the network; printf is shown to you"},
    {false,
     "dlopen dlmopen dlsym dlvsym dl_iterate_phdr syscall ptrace prctl mmap* mprotect kill "
     "signal sigaction sigprocmask pthread_sigmask setitimer setrlimit* emu_*",
     "an answer may not reach into the harness that runs it"},
};

static bool matches(const char *name, const Strings *patterns)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (fnmatch(patterns->items[i], name, 0) == 0)
            return true;
    return false;
}

static const char *first_match(const Strings *names, const char *patterns)
{
    Strings list = split(names->arena, patterns, " ");
    for (size_t i = 0; i < names->count; i++)
        if (matches(names->items[i], &list))
            return names->items[i];
    return NULL;
}

typedef struct {
    const char *bytes;
    size_t size;
} File;

static bool holds(File file, uint64_t offset, uint64_t size)
{
    return offset <= file.size && size <= file.size - offset;
}

static bool read_section(File file, const Elf64_Ehdr *header, size_t index, Elf64_Shdr *section)
{
    if (index >= header->e_shnum ||
        !holds(file, header->e_shoff, header->e_shnum * sizeof *section))
        return false;
    memcpy(section, file.bytes + header->e_shoff + index * sizeof *section, sizeof *section);
    return true;
}

typedef struct {
    Strings functions; // that the file defines
    Strings wanted;    // what it leaves to others
} Names;

static bool read_table(File file, const Elf64_Shdr *table, const Elf64_Shdr *strings, Names *names)
{
    if (!holds(file, table->sh_offset, table->sh_size) ||
        !holds(file, strings->sh_offset, strings->sh_size))
        return false;
    const char *text =
        arena_copy(names->wanted.arena, file.bytes + strings->sh_offset, strings->sh_size);
    for (size_t i = 0; i < table->sh_size / sizeof(Elf64_Sym); i++) {
        Elf64_Sym symbol;
        memcpy(&symbol, file.bytes + table->sh_offset + i * sizeof symbol, sizeof symbol);
        if (symbol.st_name >= strings->sh_size)
            return false;
        if (symbol.st_shndx == SHN_UNDEF)
            strings_add(&names->wanted, text + symbol.st_name);
        else if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC)
            strings_add(&names->functions, text + symbol.st_name);
    }
    return true;
}

static bool read_names(Arena *arena, File file, unsigned table_type, Names *names)
{
    Elf64_Ehdr header;
    *names = (Names){{.arena = arena}, {.arena = arena}};
    if (file.size < sizeof header || memcmp(file.bytes, ELFMAG "\2", SELFMAG + 1) != 0)
        return false;
    memcpy(&header, file.bytes, sizeof header);

    Elf64_Shdr table, strings;
    for (size_t i = 0; read_section(file, &header, i, &table); i++)
        if (table.sh_type == table_type)
            return read_section(file, &header, table.sh_link, &strings) &&
                   read_table(file, &table, &strings, names);
    return false;
}

bool symbols_read(Arena *arena, const void *library, size_t size, const char *function,
                  Symbols *symbols)
{
    Names names;
    if (!read_names(arena, (File){library, size}, SHT_DYNSYM, &names))
        return false;
    *symbols = (Symbols){.defines_function = strings_contain(&names.functions, function)};
    for (size_t i = 0; i < COUNT_OF(rules) && !symbols->forbidden; i++) {
        const char *name =
            first_match(rules[i].defined ? &names.functions : &names.wanted, rules[i].patterns);
        if (name)
            symbols->forbidden = arena_printf(
                arena, "Your file %s %s, and %s.", rules[i].defined ? "defines" : "uses",
                printable(arena, name, strlen(name)), rules[i].reason);
    }
    return true;
}

// The names of the other two begin with an underscore.
bool symbols_are_plain_c(Arena *arena, const void *object, size_t size)
{
    Names names;
    if (!read_names(arena, (File){object, size}, SHT_SYMTAB, &names))
        return false;
    Strings known = split(arena, "__cuda* __emu_* __stack_chk_* __assert_fail _GLOBAL_*", " ");
    for (size_t i = 0; i < names.wanted.count; i++)
        if (names.wanted.items[i][0] == '_' && !matches(names.wanted.items[i], &known))
            return false;
    return true;
}
