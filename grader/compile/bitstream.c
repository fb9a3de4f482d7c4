// Walking a bitstream as far as one record. Inner blocks are stepped over.

#include "compile/bitstream.h"

#include <stdint.h>

enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, PLAIN_RECORD, FIRST_ABBREVIATION };
enum { LITERAL, FIXED, VARIABLE, ARRAY, CHARACTER, BLOB };
enum { WORD = 32, CHUNK = 6, TOP_WIDTH = 2, MOST_ABBREVIATIONS = 64, MOST_OPERANDS = 32 };

typedef struct {
    unsigned char *bytes;
    uint64_t at, end; // in bits
} Cursor;

typedef struct {
    uint64_t count;
    struct {
        uint64_t encoding, width;
    } operands[MOST_OPERANDS + 1];
} Abbreviation;

// Past the end, all is zero.
static uint64_t take(Cursor *cursor, uint64_t width)
{
    uint64_t value = 0;
    for (uint64_t i = 0; i < width && i < 64 && cursor->at < cursor->end; i++, cursor->at++)
        value |= (uint64_t)(cursor->bytes[cursor->at / 8] >> cursor->at % 8 & 1) << i;
    return value;
}

// A chunk's top bit says that another follows.
static uint64_t take_chunks(Cursor *cursor, uint64_t width)
{
    uint64_t value = 0;
    for (uint64_t shift = 0, more = width > 1; more && shift < 64; shift += width - 1) {
        value |= take(cursor, width - 1) << shift;
        more = take(cursor, 1);
    }
    return value;
}

static void skip(Cursor *cursor, uint64_t bytes)
{
    cursor->at = bytes < cursor->end ? cursor->at + 8 * bytes : cursor->end;
    cursor->at += -cursor->at % WORD;
}

static Abbreviation take_abbreviation(Cursor *cursor)
{
    Abbreviation made = {.count = take_chunks(cursor, 5)};
    for (uint64_t i = 0; i < made.count && i < MOST_OPERANDS; i++) {
        uint64_t encoding = made.operands[i].encoding = take(cursor, 1) ? LITERAL : take(cursor, 3);
        if (encoding <= VARIABLE)
            made.operands[i].width = take_chunks(cursor, encoding == LITERAL ? 8 : 5);
    }
    return made;
}

static void skip_record(Cursor *cursor, const Abbreviation *form)
{
    for (uint64_t i = 0; i < form->count; i++) {
        uint64_t repeats = 1;
        if (form->operands[i].encoding == ARRAY) { // of what the next operand describes
            repeats = take_chunks(cursor, CHUNK);
            i++;
        }
        uint64_t encoding = form->operands[i].encoding;
        for (; repeats && encoding != LITERAL && repeats < cursor->end; repeats--)
            if (encoding == BLOB) {
                uint64_t size = take_chunks(cursor, CHUNK);
                skip(cursor, 0);
                skip(cursor, size);
            } else if (encoding == VARIABLE) {
                take_chunks(cursor, form->operands[i].width);
            } else {
                take(cursor, encoding == FIXED ? form->operands[i].width : CHUNK);
            }
    }
}

// Leaves the cursor at the record's code.
static bool find_record(Cursor *cursor, unsigned block, unsigned code)
{
    static const Abbreviation plain = {3, {{VARIABLE, CHUNK}, {ARRAY, 0}, {VARIABLE, CHUNK}}};
    Abbreviation forms[MOST_ABBREVIATIONS];
    size_t form_count = 0;
    uint64_t width = TOP_WIDTH;
    bool is_inside = false;
    for (uint64_t entry; (entry = take(cursor, width)) != END_BLOCK;)
        if (entry == ENTER_BLOCK) {
            bool enters = take_chunks(cursor, 8) == block && !is_inside;
            uint64_t its_width = take_chunks(cursor, 4);
            skip(cursor, 0);
            uint64_t words = take(cursor, WORD);
            skip(cursor, enters ? 0 : words * (WORD / 8));
            width = enters ? its_width : width;
            is_inside |= enters;
        } else if (entry == PLAIN_RECORD) {
            Cursor ahead = *cursor;
            if (is_inside && take_chunks(&ahead, CHUNK) == code)
                return true;
            skip_record(cursor, &plain);
        } else if (entry == DEFINE_ABBREVIATION && form_count < MOST_ABBREVIATIONS) {
            forms[form_count] = take_abbreviation(cursor);
            if (forms[form_count++].count > MOST_OPERANDS)
                return false;
        } else if (entry - FIRST_ABBREVIATION < form_count) {
            skip_record(cursor, &forms[entry - FIRST_ABBREVIATION]);
        } else {
            return false;
        }
    return false;
}

bool bitstream_disable_record(Text *file, unsigned block, unsigned code)
{
    Cursor cursor = {(unsigned char *)file->bytes, WORD, 8 * (uint64_t)file->length};
    if (!find_record(&cursor, block, code))
        return false;
    // 1023, in two chunks as the code was.
    for (uint64_t bit = cursor.at; bit < cursor.at + CHUNK + CHUNK - 1 && bit < cursor.end; bit++)
        cursor.bytes[bit / 8] |= (unsigned char)(1 << bit % 8);
    return true;
}
