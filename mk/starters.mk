# Starters are generated from the marked solutions. `make lint` checks that they have not drifted.

.PHONY: starters check-starters

starters: $(PROGRAM)
	@$(abspath $(PROGRAM)) starters

check-starters: $(PROGRAM)
	@$(abspath $(PROGRAM)) starters --check
