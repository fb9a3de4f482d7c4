#!/bin/bash
# Gradescope runs this once, as root, to build the autograder's image.
set -eu

sh /autograder/source/build-kit --install /opt/interlab
