# `make datasets` writes the test patterns as pictures.

$(BUILD)/datasets/write_patterns: $(BUILD)/datasets/write_patterns.o $(GRADER_LIBRARY)
	$(call say,LD)
	$(Q)$(LINK) $^ $(GRADER_LIBS) -o $@

.PHONY: datasets
datasets: $(BUILD)/datasets/write_patterns
	@$< $(BUILD)/datasets
