# The emulator's runtime: CUDA on a CPU. Harnesses and `interlab cc` programs link it.

EMULATOR_LIBRARY := $(BUILD)/libemulator.a
EMULATOR_LIBS    := -lm -pthread

# Fusing a multiply and an add would make texture fetches differ between processors.
$(BUILD)/starter/emulator/%.o: \
    INCLUDES = -Istarter/emulator -Istarter/emulator/include -fPIE -ffp-contract=off

$(EMULATOR_LIBRARY): $(call objects,$(call find,starter/emulator,*.c))

all: $(EMULATOR_LIBRARY)
