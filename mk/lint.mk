# `make lint` checks the whole tree; `scripts/lint FILE...` checks a part of it.

.PHONY: lint lint-headers lint-objects

lint:
	@scripts/install-packages lint
	@scripts/lint
	@$(MAKE) --no-print-directory check-starters

# For scripts/lint, which needs the generated headers and learns each file's flags from a dry run.
lint-headers: $(BUILD)/generated/commands.inc
lint-objects: test-programs $(BUILD)/datasets/write_patterns
