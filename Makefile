# Interlab. `make` builds ./interlab and what it grades with, and installs nothing.
# Each file in mk/ adds one job: the grader, the emulator, tests, lint, the demo, and so on.

BUILD   ?= build
PROGRAM ?= interlab
VERSION := $(shell cat VERSION)

CFLAGS   ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
            -Wformat=2 -Wundef -Wwrite-strings -Wvla -Wfloat-conversion

# INCLUDES is set for each part of the tree, so that dependencies can only point one way.
COMPILE = $(CC) -std=c11 -D_GNU_SOURCE $(INCLUDES) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP
LINK    = $(CC) $(CFLAGS) $(LDFLAGS)

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
find    = $(sort $(shell find $(1) -name '$(2)' 2>/dev/null))

# One short line a step; `make V=1` shows the commands.
Q := $(if $(V),,@)
say = $(if $(V),,@echo '  $(1) $@')

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
.SECONDARY:
.PHONY: all clean

# These three define what the others build on.
FIRST := mk/emulator.mk mk/grader.mk mk/harness.mk
include $(wildcard $(FIRST)) $(filter-out $(FIRST),$(sort $(wildcard mk/*.mk)))

# Before the first file is compiled, a missing library is named with the way to get it.
$(BUILD)/libraries-found:
	@scripts/check-libraries '$(GRADER_LIBS)' $(CC) $(CPPFLAGS) $(CFLAGS)
	@mkdir -p $(@D) && touch $@

$(BUILD)/%.o: %.c | $(BUILD)/libraries-found
	@mkdir -p $(@D)
	$(call say,CC)
	$(Q)$(COMPILE) -c $< -o $@

$(BUILD)/%.a:
	$(call say,AR)
	$(Q)rm -f $@ && $(AR) rcs $@ $^

clean:
	rm -rf $(BUILD) $(PROGRAM)

-include $(call find,$(BUILD),*.d)
