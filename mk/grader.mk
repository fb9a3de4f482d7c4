# The interlab program. Everything but main is a library, which the tests link too.

GRADER_INCLUDES := -Igrader -Istarter -I$(BUILD)/generated
CASE_SOURCES    := starter/harness/case.c starter/harness/layout.c starter/reference/protocol.c
PTX_SOURCES     := $(wildcard starter/emulator/ptx/*.c) starter/emulator/debugger/writer.c \
                   starter/emulator/api/heap.c
GRADER_SOURCES  := $(filter-out %/main.c,$(call find,grader starter/image,*.c)) $(CASE_SOURCES) \
                   $(PTX_SOURCES) $(wildcard datasets/patterns.c)
GRADER_LIBRARY  := $(BUILD)/libgrader.a
GRADER_LIBS      = $(EXTRA_LIBS) -larchive -ljansson -linih -lnettle -lnetpbm -lpng -ljpeg -lexif \
                   -lm -ldl -pthread $(LDLIBS)

$(BUILD)/grader/%.o: INCLUDES = $(GRADER_INCLUDES) -I.
$(BUILD)/grader/compile/stops.o: INCLUDES += -Istarter/emulator
$(BUILD)/starter/image/%.o: INCLUDES = -Istarter
$(BUILD)/datasets/%.o: INCLUDES = -Istarter -I. -fPIE

$(BUILD)/grader/util/kit.o: VERSION
$(BUILD)/grader/util/kit.o: INCLUDES += -DKIT_VERSION='"$(VERSION)"' -DKIT_BUILD='"$(BUILD)"'

# A command is a file grader/cli/NAME_command.c. The list is rewritten only when it changes.
COMMANDS := $(patsubst grader/cli/%_command.c,%,$(sort $(wildcard grader/cli/*_command.c)))

.PHONY: always
$(BUILD)/generated/commands.inc: always
	@mkdir -p $(@D)
	@list=$$(for name in $(COMMANDS); do echo "COMMAND($$name)"; done); \
	    [ -f $@ ] && [ "$$list" = "$$(cat $@)" ] || echo "$$list" > $@

$(BUILD)/grader/main.o: $(BUILD)/generated/commands.inc

$(GRADER_LIBRARY): $(call objects,$(GRADER_SOURCES))

$(PROGRAM): $(BUILD)/grader/main.o $(GRADER_LIBRARY)
	$(call say,LD)
	$(Q)$(LINK) $^ $(GRADER_LIBS) -o $@

# It is loaded into the compiler, which has no sanitizer's library.
RESIDENT := $(BUILD)/resident.so

$(RESIDENT): grader/compile/resident/main.c grader/compile/resident/requests.h
	@mkdir -p $(@D)
	$(call say,CC)
	$(Q)$(filter-out -fsanitize% -M%,$(COMPILE)) -Igrader -fPIC -shared $(LDFLAGS) $< -ldl -o $@

all: $(PROGRAM) $(RESIDENT)
INSTALLED_BUILT += $(RESIDENT)
