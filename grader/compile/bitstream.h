// LLVM's bitstream, the container of a precompiled header: https://llvm.org/docs/BitCodeFormat.html

#ifndef COMPILE_BITSTREAM_H
#define COMPILE_BITSTREAM_H

#include "util/text.h"

// In a block at the top level, changes a record's code to one that no reader knows, and so all pass
// over. The record has to be unabbreviated, and its code from 32 to 1023. False if there is none.
bool bitstream_disable_record(Text *file, unsigned block, unsigned code);

#endif
