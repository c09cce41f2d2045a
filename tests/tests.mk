# Tests, lint and benchmarks. Included by the Makefile.
# ONLY=name narrows the end-to-end tests to tests/e2e/name.test.js; CK_RUN_SUITE does so for units.

UNIT_OBJECTS := $(call objects,$(call sources,tests/unit))
THREADED := $(filter thread,$(SANITIZE))
ONLY ?= $(if $(THREADED),concurrency,*)

.PHONY: test test-unit docs pictures test-portable test-e2e lint bench
test:
	@.ci/install test
	@$(SUBMAKE) all $(BUILD)/unit-tests
	@$(SUBMAKE) test-unit $(if $(SANITIZE),,test-portable)
	@$(SUBMAKE) test-e2e

$(BUILD)/unit-tests: $(UNIT_OBJECTS) $(SERVICE_OBJECTS) $(BUILD)/libplanet.a
	$(LINK) -o $@ $^ $(LIBRARIES) -lcheck_pic -lsubunit

test-unit: $(BUILD)/unit-tests
	$(if $(THREADED),CK_INCLUDE_TAGS=server) $<

test-e2e: $(BUILD)/planetd
	PLANETD=$(abspath $<) node --test --test-reporter=spec tests/e2e/$(ONLY).test.js

$(BUILD)/fingerprint: $(BUILD)/tests/portable/fingerprint.o $(BUILD)/libplanet.a
	$(LINK) -o $@ $^ -lm

test-portable: $(BUILD)/fingerprint
	+MAKE='$(MAKE)' tests/portable/compare $(BUILD)

C_FILES = $(shell find core api server tests -name node_modules -prune -o \( -name '*.[ch]' -o -name '*.cpp' \) -print)
TIDY_TARGETS = $(addprefix tidy/,$(filter %.c,$(C_FILES)))

lint:
	@.ci/install lint
	clang-format --dry-run --Werror $(C_FILES)
	.ci/check-includes
	@$(SUBMAKE) -s $(BUILD)/parameters
	$(BUILD)/parameters | diff docs/parameters.md - # if this fails, run make docs
	shellcheck .ci/* tests/portable/compare tests/docs/pictures
	cd tests && npx eslint . && npx prettier --check --log-level warn '**/*.js'
	clang-tidy --quiet tests/bench/yardstick.cpp -- 2>/dev/null
	@$(SUBMAKE) $(TIDY_TARGETS)

tidy/%:
	@clang-tidy --quiet $* -- $(LANGUAGE) -I$(BUILD) -DKERNEL=kernel_scalar 2>/dev/null

$(BUILD)/bench-kernel: $(BUILD)/tests/bench/kernel.o $(BUILD)/libplanet.a
	$(LINK) -o $@ $^ -lm

$(BUILD)/bench-yardstick: tests/bench/yardstick.cpp
	@mkdir -p $(@D)
	$(CXX) -O2 -o $@ $< -lnoise

bench:
	@.ci/install bench
	@$(SUBMAKE) -s all $(BUILD)/bench-kernel $(BUILD)/bench-yardstick
	@PLANETD=$(abspath $(BUILD)/planetd) node tests/bench/bench.js $(ROWS)

$(BUILD)/parameters: $(BUILD)/tests/docs/parameters.o $(SERVICE_OBJECTS) $(BUILD)/libplanet.a
	$(LINK) -o $@ $^ $(LIBRARIES)

docs: $(BUILD)/parameters
	$< > docs/parameters.md

pictures: $(BUILD)/planetd
	tests/docs/pictures $<
