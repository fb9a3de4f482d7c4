# Shared by the chapters. `make check` grades the chapter's files where they are, and
# `make check ONLY=bilinear` one of them.

KIT  := $(dir $(lastword $(MAKEFILE_LIST)))..
ONLY ?= $(shell basename "$$(pwd -P)")

.PHONY: check
check:
	@[ ! -f $(KIT)/Makefile ] || $(MAKE) --no-print-directory -s -C $(KIT)
	@$(KIT)/interlab grade . --only $(ONLY)
