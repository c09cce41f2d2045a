# make          build build/planetd and build/libplanet.a
# make run      install what is missing, build, and serve (ARGS='--listen :8080' passes flags)
# make test     install what is missing, then run the unit, portability and end-to-end tests
# make test-released  check only that edition 1 is unchanged; make coverage shows what that leaves unrun
# make lint     check formatting, static analysis and the direction of includes
# make bench    measure speed beside the peers
# make soak     ten minutes of abuse on loopback; make fuzz runs the fuzzers
# make install  under PREFIX and DESTDIR; also uninstall, deb and container-test
# make format   lay out the code as make lint wants it
# make docs     rewrite the parameter reference from its table
# make pictures render the pictures in the manual
#
# SANITIZE=address,undefined or SANITIZE=thread builds under sanitizers, in a folder of its own.
# CHECKS=long tests every seed and analyses in full depth: see tests/tests.mk.
# WERROR=1 makes warnings errors. V=1 prints each command in full.

comma := ,
BUILD ?= build$(if $(SANITIZE),/$(subst $(comma),-,$(SANITIZE)))
CFLAGS ?= $(if $(SANITIZE),$(if $(filter thread,$(SANITIZE)),-O1,-O2) -g1,-O3 -g)
# The fuzzers, which need clang, share this build of the core. To clang, NULL + 0 overflows.
ifneq ($(findstring address,$(SANITIZE)),)
CC := clang
UNSANITIZED := -fno-sanitize=pointer-overflow
endif
JOBS ?= $(shell nproc 2>/dev/null || echo 2)
# The + shares the jobs of make, which looks for $(MAKE) only in the text of a recipe.
SUBMAKE = +$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

# Begins a command, and prints a verb and the file's name in its place. make -s prints neither.
VERBOSE := $(filter-out 0,$(V))
QUIET := $(if $(VERBOSE),,@)
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
say = $(QUIET)$(if $(VERBOSE)$(SILENT),,printf '%-7s %s\n' $(1) "$(or $(2),$@)";)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla $(if $(WERROR),-Werror)
STUDIO := build/studio.js
LANGUAGE := -std=c17 -D_GNU_SOURCE -I. -DSTUDIO_SCRIPT='"$(STUDIO)"'
# These come after CFLAGS: a planet's bits depend on them.
EXACT_MATHS := -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
COMPILE = $(call say,compile,$<$(if $(filter $@,$(KERNEL_OBJECTS)), for $*)) \
	$(CC) $(LANGUAGE) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(EXACT_MATHS) $(SANITIZERS) $(UNSANITIZED) -MMD -MP
LINK = $(call say,link) $(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS)
LIBRARIES := -lmicrohttpd -lcjson -lisal -lz -lzstd -lmeshoptimizer -lxxhash -lspng -ljpeg -lunistring -ltiff -lminizip -lpq -lcrypto -lm -pthread

MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
ISAS := scalar $(if $(filter x86_64%,$(MACHINE)),sse2 avx2 avx512) $(if $(filter aarch64%,$(MACHINE)),neon)
ISA_FLAGS_scalar := -fno-tree-vectorize
# gcc can interleave a long loop's chains of arithmetic, but only does when asked. clang has no such flags.
INTERLEAVE = $(if $(findstring clang,$(shell $(CC) --version)),,-fschedule-insns -fsched-pressure)
ISA_FLAGS_avx2 = -mavx2 -mfma $(INTERLEAVE)
ISA_FLAGS_avx512 := -mavx512f -mavx512dq

sources = $(sort $(shell find $(1) -name '*.c' -not -path '*/clients/*' -not -path '*/node_modules/*'))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
KERNEL_OBJECTS := $(ISAS:%=$(BUILD)/core/foundations/kernel/kernel_%.o)
CORE_OBJECTS := $(call objects,$(filter-out core/foundations/kernel/kernel.c,$(call sources,core))) $(KERNEL_OBJECTS)
SERVICE_OBJECTS := $(call objects,$(filter-out server/main.c,$(call sources,api server)))

.PHONY: all run clean
all: $(BUILD)/planetd

run:
	@.ci/install studio
	@$(SUBMAKE) all
	@PLANETD_STORE="$${PLANETD_STORE:-$${XDG_DATA_HOME:-$$HOME/.local/share}/planetd}" $(BUILD)/planetd $(ARGS)

clean:
	rm -rf build

$(BUILD)/planetd: $(BUILD)/server/main.o $(SERVICE_OBJECTS) $(BUILD)/libplanet.a
	$(LINK) -o $@ $^ $(LIBRARIES)

$(BUILD)/libplanet.a: $(CORE_OBJECTS)
	$(QUIET)rm -f $@
	$(call say,archive) $(AR) rcs $@ $^

# See min_f.
$(BUILD)/core/stages/valleys/country/%.o $(BUILD)/core/stages/valleys/mesh/%.o $(BUILD)/core/outputs/view/%.o: LANGUAGE += -DPOINT_BY_POINT

$(KERNEL_OBJECTS): $(BUILD)/core/foundations/kernel/kernel_%.o: core/foundations/kernel/kernel.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) $(ISA_FLAGS_$*) -DKERNEL_$* -DKERNEL=kernel_$* -c $< -o $@

$(STUDIO): $(wildcard server/web/src/*.ts server/web/src/*/*.ts api/clients/js/*.js) server/web/package-lock.json
	$(call say,bundle) server/web/build $@

$(BUILD)/server/http/assets.o: $(STUDIO) $(wildcard server/web/*.html server/web/*.css)
$(BUILD)/server/store/postgres.o tidy/server/store/postgres.c: LANGUAGE += -I$(shell pg_config --includedir)
$(BUILD)/api/documents/schema.o: api/documents/schemas.json

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

include server/package/package.mk
-include tests/tests.mk
-include $(shell find $(addprefix $(BUILD)/,core api server tests) -name '*.d' 2>/dev/null)
