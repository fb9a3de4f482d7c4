// Text files as people save them.

#include "util/text_file.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

#include "util/files.h"

// By its byte order mark, or by the zero beside each of its first two letters. NULL if it is not.
static const char *utf16_kind(const Text *raw)
{
    const unsigned char *bytes = (const unsigned char *)raw->bytes;
    if (raw->length < 4)
        return NULL;
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]))
        return "UTF-16LE";
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]))
        return "UTF-16BE";
    return NULL;
}

static bool convert(Text *raw, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 2 * raw->length;
    char *converted = arena_alloc(raw->arena, room + 1, 1);
    char *end = converted;
    bool ok = iconv(converter, &raw->bytes, &raw->length, &end, &room) != (size_t)-1;
    iconv_close(converter);
    raw->bytes = converted;
    raw->length = (size_t)(end - converted);
    return ok;
}

bool text_file_read(const char *path, size_t limit, Text *contents, Error *error)
{
    Text raw = {.arena = contents->arena};
    if (!file_read(path, limit, &raw, error))
        return false;
    const char *encoding = utf16_kind(&raw);
    if (encoding && !convert(&raw, encoding))
        return bad_input(error, "cannot read %s: it starts as %s but is damaged", path, encoding);

    size_t length = 0;
    for (size_t i = starts_with(raw.bytes, "\xef\xbb\xbf") ? 3 : 0; i < raw.length; i++) {
        if (raw.bytes[i] != '\r')
            raw.bytes[length++] = raw.bytes[i];
        else if (raw.bytes[i + 1] != '\n')
            raw.bytes[length++] = '\n';
    }
    text_append(contents, raw.bytes, length);
    return true;
}
