# Building with the compilers and libraries of conda-forge, which needs no root.

# It has no inih, so `make INIH=FOLDER` builds that from its source.
ifdef INIH
override CPPFLAGS += -isystem $(INIH)
override LDFLAGS  += -L$(BUILD)/inih

$(BUILD)/inih/ini.o: $(INIH)/ini.c
	@mkdir -p $(@D)
	$(call say,CC)
	$(Q)$(CC) $(CFLAGS) -c $< -o $@

$(BUILD)/inih/libinih.a: $(BUILD)/inih/ini.o
$(GRADER_LIBRARY): | $(BUILD)/inih/libinih.a
endif

# Its netpbm lacks the plain name libnetpbm.so, which -lnetpbm looks for.
CONDA_NETPBM := $(if $(findstring $(CONDA_PREFIX)/lib,$(LDFLAGS)), \
                    $(and $(CONDA_PREFIX),$(firstword $(wildcard $(CONDA_PREFIX)/lib/libnetpbm.so.*))))

ifneq ($(strip $(CONDA_NETPBM)),)
override LDFLAGS += -L$(BUILD)/netpbm

$(BUILD)/netpbm/libnetpbm.so:
	@mkdir -p $(@D) && ln -sf $(CONDA_NETPBM) $@

$(GRADER_LIBRARY): | $(BUILD)/netpbm/libnetpbm.so
endif

# Its C library, like any glibc before 2.34, keeps dlopen in a library of its own.
override LDLIBS += -ldl
