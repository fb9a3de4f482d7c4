# Each chapter's harness, on the emulator. The GPU's are built by the grader, for the card it finds.

CHAPTERS        := $(patsubst chapters/%/harness.c,%,$(wildcard chapters/*/harness.c))
HARNESSES       := $(addprefix $(BUILD)/harness/,$(CHAPTERS))
HARNESS_OBJECTS := $(call objects,$(wildcard starter/harness/*.c starter/harness/cpu/*.c))

# An answer can link to the emulator's functions, but not to the harness's.
$(BUILD)/chapters/%.o $(BUILD)/starter/harness/%.o: \
    INCLUDES = -Istarter -Istarter/include -Istarter/emulator/include -fvisibility=hidden

$(HARNESSES): $(BUILD)/harness/%: $(BUILD)/chapters/%/harness.o $(HARNESS_OBJECTS) $(EMULATOR_LIBRARY)
	@mkdir -p $(@D)
	$(call say,LD)
	$(Q)$(LINK) -rdynamic $(filter %.o,$^) -Wl,--whole-archive $(EMULATOR_LIBRARY) \
	    -Wl,--no-whole-archive $(EMULATOR_LIBS) -ldl -o $@

all: $(HARNESSES)
