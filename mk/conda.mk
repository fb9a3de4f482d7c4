# Building with the compilers and libraries of conda-forge, which needs no root.

# It has no inih. `make INIH=FOLDER` takes that from its source, or from Debian's package, unpacked.
ifdef INIH
INIH_HEADER  := $(firstword $(call find,$(INIH),ini.h))
INIH_LIBRARY := $(firstword $(call find,$(INIH),libinih.a) $(BUILD)/inih/libinih.a)
$(if $(INIH_HEADER),,$(error There is no ini.h in $(INIH)))

override CPPFLAGS += -isystem $(dir $(INIH_HEADER))
override LDFLAGS  += -L$(dir $(INIH_LIBRARY))

$(BUILD)/inih/ini.o: $(INIH_HEADER:.h=.c)
	@mkdir -p $(@D)
	$(call say,CC)
	$(Q)$(CC) $(CFLAGS) -c $< -o $@

$(BUILD)/inih/libinih.a: $(BUILD)/inih/ini.o
$(GRADER_LIBRARY): | $(INIH_LIBRARY)
endif

# Its netpbm lacks the plain name libnetpbm.so, which -lnetpbm looks for.
CONDA_CC     := $(and $(CONDA_PREFIX),$(filter $(CONDA_PREFIX)/%,$(shell command -v $(firstword $(CC)))))
CONDA_NETPBM := $(and $(CONDA_CC),$(firstword $(wildcard $(CONDA_PREFIX)/lib/libnetpbm.so.*)))

ifneq ($(CONDA_NETPBM),)
override LDFLAGS += -L$(BUILD)/netpbm

$(BUILD)/netpbm/libnetpbm.so:
	@mkdir -p $(@D) && ln -sf $(CONDA_NETPBM) $@

$(GRADER_LIBRARY): | $(BUILD)/netpbm/libnetpbm.so
endif

# Its <iconv.h> is that of GNU libiconv, not the C library's.
override LDLIBS += $(and $(CONDA_CC),$(wildcard $(CONDA_PREFIX)/lib/libiconv.so),-liconv)

# Its C library may be older than glibc 2.34, and keep dlopen in a library of its own.
override LDLIBS += -ldl
