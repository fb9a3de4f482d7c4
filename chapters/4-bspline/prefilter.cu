// The prefilter that makes a B-spline interpolate (handout 4, "The prefilter").
//
// For a line of n samples f, the prefilter finds the n coefficients c with
//
//     (c[k-1] + 4 c[k] + c[k+1]) / 6 = f[k],    c[-1] = c[0],    c[n] = c[n-1]
//
// Apply it to every row of src and then to every column of the result, and leave the outcome in
// dst, which has the same size. It must be right to float precision for every n from 1 up.
// src must not change.
//
// Work limits, per output, counted on the emulator:
//   threads: at least 0.002
//   bytes sent to the host: at most 0.1
// Time limit on a GPU: 600 times a copy of the output.

#include "interlab.h"

extern "C" void prefilter(Image src, Image dst)
{
    // TODO: write a device function that filters one line: a sweep forward, then a sweep back.
    // TODO: launch a kernel with a thread for each row, then one with a thread for each column.
}
