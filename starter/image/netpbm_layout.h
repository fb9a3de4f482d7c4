// Finding and checking the pixels of a Netpbm file, before libnetpbm decodes them.
//
// The library takes the LF of a CRLF header for a pixel, believes any size, and reports a bad file
// through global state or by ending the program. So it is given only pixels that are all there.

#ifndef PICTURE_NETPBM_LAYOUT_H
#define PICTURE_NETPBM_LAYOUT_H

#include "formats.h"

typedef struct {
    int kind; // the digit in P1 to P7
    long width, height, channels, maxval;
    FileBytes raster; // the part of the file that holds the pixels
} NetpbmLayout;

// For a file that netpbm_recognize accepts. In a plain file, comments among the pixels become
// spaces.
bool netpbm_layout(FileBytes file, NetpbmLayout *layout, PictureError *error);

#endif
