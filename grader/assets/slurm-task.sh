#!/bin/sh
# The batch script of `interlab class --slurm`. Its arguments are the command that a task runs.
exec "$@"
