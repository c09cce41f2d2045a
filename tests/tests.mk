# Tests, lint and benchmarks. Included by the Makefile.
# ONLY=name narrows the end-to-end tests to tests/e2e/name.test.js; CK_RUN_SUITE=file.c does so for
# units, CK_RUN_CASE to one test of that file, and UNITS to some of server, api and core.
# CHECKS is the form of the tests and of lint: see "Checks" in docs/architecture.md.

export CHECKS ?= $(if $(SANITIZE),short,usual)
ifeq ($(filter short usual long,$(CHECKS)),)
$(error CHECKS is "$(CHECKS)": give short, usual or long)
endif
THREADED := $(filter thread,$(SANITIZE))
FOLDERS := server $(if $(THREADED),,api core)
UNITS ?= $(FOLDERS)
UNIT_OBJECTS := $(call objects,$(call sources,$(addprefix tests/unit/,$(FOLDERS) support)) tests/portable/threads.c)
ONLY ?= $(if $(THREADED),concurrency)
BROWSER_TESTS := tests/e2e/studio% tests/e2e/browser.test.js tests/e2e/flight.test.js
E2E_TESTS := $(if $(ONLY),$(ONLY:%=tests/e2e/%.test.js),\
	$(filter-out $(if $(filter short,$(CHECKS)),$(BROWSER_TESTS)),$(sort $(wildcard tests/e2e/*.test.js))))

.PHONY: test test-timed test-untimed test-programs fuzzers test-package test-costs fuzz soak format test-unit docs pictures test-portable test-e2e test-hashes test-released coverage lint bench bench-deflate
test:
	@.ci/install test
	@$(SUBMAKE) test-programs $(if $(THREADED),,$(BUILD)/fingerprint) $(if $(SANITIZE),,$(BUILD)/costs)
	@$(SUBMAKE) test-timed $(if $(THREADED),,test-untimed)

# What has deadlines runs one thing at a time. The rest runs on whatever that leaves idle.
test-timed:
	@$(SUBMAKE) test-e2e
	@$(SUBMAKE) test-unit UNITS=server
	$(if $(SANITIZE),,@$(SUBMAKE) test-package)

test-untimed:
	@MAKEFLAGS= chrt --idle 0 $(MAKE) -s -j$(JOBS) $(MAKEOVERRIDES) test-unit UNITS='api core' \
		$(if $(SANITIZE),test-hashes,test-portable test-costs)

test-programs: $(BUILD)/planetd $(BUILD)/unit-tests

$(BUILD)/unit-tests: $(UNIT_OBJECTS) $(SERVICE_OBJECTS) $(BUILD)/libplanet.a
	$(LINK) -o $@ $^ $(LIBRARIES) -ldeflate -lcheck_pic -lsubunit \
		$(foreach name,malloc calloc realloc posix_memalign planet_world_create,-Wl$(comma)--wrap=$(name))

test-unit: $(BUILD)/unit-tests
	printf '%s\n' $(or $(CK_RUN_SUITE),$(sort $(notdir $(call sources,$(UNITS:%=tests/unit/%))))) | \
		xargs -P $(JOBS) -I {} env CK_RUN_SUITE={} $<

test-e2e: $(BUILD)/planetd
	PLANETD=$(abspath $<) node --test --test-reporter=spec $(E2E_TESTS)

# Through files, so that a sanitizer's report at exit fails it too.
test-hashes: $(BUILD)/fingerprint
	$< best >$<.txt && diff tests/portable/golden.txt $<.txt
	$< best second >$<-2.txt && diff tests/portable/golden-2.txt $<-2.txt

# For use after each change: both editions are as they were released, in the daemon and in libplanet.
test-released: $(BUILD)/planetd test-hashes
	@$(MAKE) --no-print-directory test-e2e ONLY='released released-2'

# The lines that test-released does not run. None should decide a value of a released edition.
# Locals start as a pattern, so that reading one unset changes a hash. One core spares atomic counters.
# gcov misses lines in the wide builds of loops, so the daemon takes the baseline kernel, and it can give
# a branch a negative count, at which gcovr would stop.
COVERED := BUILD=build/coverage CFLAGS='-O1 --coverage -ftrivial-auto-var-init=pattern'

coverage:
	@.ci/install test coverage
	$(QUIET)rm -rf build/coverage
	@$(SUBMAKE) -s $(COVERED) build/coverage/planetd build/coverage/fingerprint
	@PLANETD_THREADS=1 PLANETD_ISA=$(word 2,$(ISAS)) \
		taskset -c $$(($$(ps -o psr= $$$$))) $(MAKE) -s $(COVERED) test-released
	gcovr --gcov-ignore-parse-errors --print-summary --filter core/ --filter api/ build/coverage

# The whole archive is linked, so that two functions of one name are an error.
$(BUILD)/fingerprint: $(call objects,$(call sources,tests/portable)) $(BUILD)/libplanet.a
	$(LINK) -o $@ -Wl,--whole-archive $^ -Wl,--no-whole-archive -lm -pthread

test-portable: $(BUILD)/fingerprint
	+MAKE='$(MAKE)' tests/portable/compare $(BUILD)

test-package: $(BUILD)/planetd
	+MAKE='$(MAKE) --no-print-directory' tests/package/check $(BUILD)

C_FILES = $(shell find core api server tests -name node_modules -prune -o \( -name '*.[ch]' -o -name '*.cpp' \) -print)
TIDY_TARGETS = $(addprefix tidy/,$(filter %.c,$(C_FILES)))

NODE_TOOLS := tests/node_modules/.bin
PRETTIER := --config tests/package.json --log-level warn '{api,server,tests}/**/*.{js,ts,css,html}' api/documents/*.json

format:
	clang-format -i $(C_FILES)
	$(NODE_TOOLS)/prettier $(PRETTIER) --write

lint:
	@.ci/install lint
	clang-format --dry-run --Werror $(C_FILES)
	.ci/check-includes
	@$(SUBMAKE) -s $(BUILD)/parameters $(STUDIO)
	$(BUILD)/parameters | diff docs/parameters.md - # if this fails, run make docs
	shellcheck .ci/run .ci/install .ci/check-includes tests/portable/compare tests/docs/pictures server/web/build \
		server/package/make-deb docker/test tests/package/check
	$(NODE_TOOLS)/eslint -c tests/eslint.config.js .
	$(NODE_TOOLS)/prettier $(PRETTIER) --check
	$(NODE_TOOLS)/tsc -p server/web
	clang-tidy --quiet tests/bench/yardstick.cpp -- 2>/dev/null
	@$(SUBMAKE) $(TIDY_TARGETS)

# The analyser follows a function's paths until it has this many states. The long form has its default.
TIDY_STATES := $(if $(filter long,$(CHECKS)),225000,25000)
# Intrinsics take longer to read than most files, so color.h shows its own only once.
TIDY_VECTORS := -U__SSE2__
tidy/core/stages/palette/palette.c: TIDY_VECTORS :=

tidy/%:
	@clang-tidy --quiet $* -- $(LANGUAGE) -Icore -DKERNEL=kernel_scalar $(TIDY_VECTORS) \
		-Xclang -analyzer-config -Xclang max-nodes=$(TIDY_STATES) 2>/dev/null

$(BUILD)/bench-kernel: $(BUILD)/tests/bench/kernel.o $(BUILD)/libplanet.a
	$(LINK) -o $@ $^ -lm

$(BUILD)/bench-yardstick: tests/bench/yardstick.cpp
	@mkdir -p $(@D)
	$(call say,compile,$<) $(CXX) -O2 -o $@ $< -lnoise

bench:
	@.ci/install bench
	@$(SUBMAKE) -s all $(BUILD)/bench-kernel $(BUILD)/bench-yardstick
	@PLANETD=$(abspath $(BUILD)/planetd) node tests/bench/bench.js $(ROWS)

$(BUILD)/bench-deflate: $(BUILD)/tests/bench/deflate.o $(SERVICE_OBJECTS) $(BUILD)/libplanet.a
	$(LINK) -o $@ $^ $(LIBRARIES) -ldeflate

bench-deflate:
	@.ci/install bench
	@$(SUBMAKE) -s all $(BUILD)/bench-deflate
	@PLANETD=$(abspath $(BUILD)/planetd) node tests/bench/deflate.js

$(BUILD)/parameters: $(BUILD)/tests/docs/parameters.o $(SERVICE_OBJECTS) $(BUILD)/libplanet.a
	$(LINK) -o $@ $^ $(LIBRARIES)

docs: $(BUILD)/parameters
	$< > docs/parameters.md

pictures: $(BUILD)/planetd
	tests/docs/pictures $<

# FUZZ='image saved' runs only those.
FUZZ_SECONDS ?= 600
FUZZERS := $(addprefix $(BUILD)/fuzz-,query recipe id image saved header bin)
FUZZED_CORE := build/address-undefined/libplanet.a

$(FUZZERS): $(BUILD)/fuzz-%: $(BUILD)/tests/fuzz/%.o $(BUILD)/tests/fuzz/check.o \
		$(call objects,$(call sources,api)) $(FUZZED_CORE)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)

$(BUILD)/fuzz-header: $(BUILD)/server/http/range.o

# Only the parsers guide the fuzzer: tracing the core's loops would slow it a hundredfold.
build/fuzz/api/%.o build/fuzz/server/%.o build/fuzz/tests/%.o: CPPFLAGS += -fsanitize=fuzzer-no-link
build/fuzz/%.o: UNSANITIZED :=

fuzzers:
	@$(SUBMAKE) -s SANITIZE=address,undefined $(FUZZED_CORE)
	@$(SUBMAKE) -s BUILD=build/fuzz SANITIZE=address,undefined $(FUZZERS:$(BUILD)/%=build/fuzz/%)

fuzz:
	@.ci/install test
	@$(SUBMAKE) -s all fuzzers
	node tests/fuzz/run.js build/fuzz $(FUZZ_SECONDS) $(FUZZ)

$(BUILD)/costs: $(call objects,$(call sources,tests/soak api)) $(BUILD)/libplanet.a
	$(LINK) -o $@ $^ $(LIBRARIES)

# One random request for each route. A sanitizer would change what is measured.
test-costs: $(BUILD)/costs
	$< 0 1 0.2

SOAK_SECONDS ?= 600
LARGE_MESHES := 'subdivisions=10&attributes=tangent' 'subdivisions=10&max_vertices=60000' \
	'resolution=440&shading=flat' 'texture=4096'
LARGE_PIECES := 'tiles/px/3/1/1.bin?resolution=1024' 'tiles/px/3/1/1.glb?resolution=1024' \
	'terrain.stl?lat=1&lon=2&size=0.1&width=2049'

soak:
	@.ci/install test
	@$(SUBMAKE) -s all $(BUILD)/costs
	$(BUILD)/costs 1 6 1
	for large in $(LARGE_MESHES); do $(BUILD)/costs 0 1 8 "/v1/planet.glb?preset=blank&$$large" || exit; done
	for large in $(LARGE_PIECES); do $(BUILD)/costs 0 1 8 "/v1/$$large&preset=blank" || exit; done
	PLANETD=$(abspath $(BUILD)/planetd) node tests/soak/soak.js $(SOAK_SECONDS)
