// Spelling a function, or a part of a variable, as the source does.

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ptx/source.h"

static const SourceMember *member_at(const SourceType *type, size_t offset, size_t size)
{
    for (const SourceMember *m = type->members; m && m < type->members + type->count; m++) {
        bool is_empty = m->type->kind == TYPE_STRUCT && !m->type->count;
        if (!is_empty && offset >= m->offset && offset + size <= m->offset + m->type->size)
            return m;
    }
    return NULL;
}

static const SourceType *descend(const SourceType *type, long long offset, size_t size,
                                 const SourceType *goal, char *path, size_t room)
{
    while (type != goal) {
        size_t length = strlen(path);
        const SourceMember *member =
            type->kind == TYPE_STRUCT && offset >= 0 ? member_at(type, (size_t)offset, size) : NULL;
        if (type->kind == TYPE_ARRAY) {
            long long step = (long long)type->element->size;
            long long index = offset / step - (offset % step < 0);
            snprintf(path + length, room - length, "[%lld]", index);
            offset -= index * step;
            type = type->element;
        } else if (member) {
            if (member->name)
                snprintf(path + length, room - length, ".%s", member->name);
            offset -= (long long)member->offset;
            type = member->type;
        } else {
            break;
        }
    }
    return type;
}

const SourceType *source_path(const SourceType *type, long long offset, size_t size, char *path,
                              size_t room)
{
    return descend(type, offset, size, NULL, path, room);
}

bool source_path_to(const SourceType *type, size_t offset, const SourceType *array, char *path,
                    size_t room)
{
    return descend(type, (long long)offset, 1, array, path, room) == array;
}

bool source_is_padding(const SourceType *type, size_t offset)
{
    if (type->kind == TYPE_ARRAY)
        return type->element->size &&
               source_is_padding(type->element, offset % type->element->size);
    bool is_padding = type->kind == TYPE_STRUCT;
    for (size_t i = 0; is_padding && i < type->count; i++) {
        const SourceMember *member = &type->members[i];
        if (offset - member->offset < member->type->size)
            is_padding = source_is_padding(member->type, offset - member->offset);
    }
    return is_padding;
}

// In a mangled name such as _ZN5names6reduceEPf, each part follows its length. The last before the
// parameters or a template's arguments is the function's own.
static const char *own_part(const char *symbol, size_t *length)
{
    *length = strlen(symbol);
    if (strncmp(symbol, "_Z", 2) != 0)
        return symbol;
    bool nested = symbol[2] == 'N';
    const char *at = symbol + 2 + nested, *name = symbol;
    do {
        at += *at == 'L';
        char *after = NULL;
        size_t part = isdigit((unsigned char)*at) ? strtoul(at, &after, 10) : 0;
        if (!part || part > strlen(after))
            break;
        name = after;
        *length = part;
        at = after + part;
    } while (nested);
    return name;
}

// A function's own variable, as in _ZZ6kernelPfE4tile, comes last, after an E. The compiler
// may have added a number.
void source_unmangle(const char *symbol, char *name, size_t room)
{
    size_t length = 0;
    const char *own = own_part(symbol, &length);
    for (const char *at = symbol; strncmp(symbol, "_ZZ", 3) == 0 && (at = strchr(at + 1, 'E'));) {
        char *after = NULL;
        size_t part = isdigit((unsigned char)at[1]) ? strtoul(at + 1, &after, 10) : 0;
        if (part && part <= strlen(after) && !after[part + strspn(after + part, "_$0123456789")])
            own = after, length = part;
    }
    snprintf(name, room, "%.*s", (int)length, own);
}

const char *source_function_name(PtxFunction *function)
{
    size_t length = 0;
    const char *name = own_part(function->symbol->name, &length);
    if (!function->source_name)
        function->source_name = pool_text(&function->module->pool, name, length);
    return function->source_name;
}
