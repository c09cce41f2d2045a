# Installing and packaging. Included by the Makefile.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*PLANET_VERSION "\(.*\)"/\1/p' core/planet/run.h)
ROOT = $(DESTDIR)$(PREFIX)
FILL = sed 's|@PREFIX@|$(PREFIX)|g; s|@VERSION@|$(VERSION)|g'
HEADERS := planet.h $(patsubst core/%,%,$(wildcard core/planet/*.h))
INSTALLED := bin/planetd lib/libplanet.a lib/pkgconfig/libplanet.pc lib/systemd/system/planetd.service \
	share/man/man1/planetd.1 $(addprefix include/,$(HEADERS))

.PHONY: install uninstall deb container-test

# Only the public names stay global, so that the rest cannot clash with a game's.
$(BUILD)/public/libplanet.a: $(CORE_OBJECTS)
	@mkdir -p $(@D)
	$(QUIET)$(CC) -r -nostdlib -o $(@D)/planet.o $^
	$(QUIET)objcopy --strip-debug --wildcard --keep-global-symbol='planet_*' $(@D)/planet.o
	$(call say,archive) $(AR) rcs $@ $(@D)/planet.o

# The settings come from the daemon's own help.
$(BUILD)/planetd.1: server/package/planetd.1.in $(BUILD)/planetd
	$(QUIET)$(BUILD)/planetd --help | sed -n 's/-/\\-/g; s/^  \(\\-\\-[^ ]*\) */.TP\n.B \1\n/p' > $@.settings
	$(call say,write) $(FILL) $< | sed -e '/@SETTINGS@/{r $@.settings' -e 'd}' > $@

install: $(BUILD)/planetd $(BUILD)/public/libplanet.a $(BUILD)/planetd.1
	$(call say,install,$(ROOT)/bin/planetd) install -D -m 755 $(BUILD)/planetd "$(ROOT)/bin/planetd"
	$(call say,install,$(ROOT)/lib/libplanet.a) \
		install -D -m 644 $(BUILD)/public/libplanet.a "$(ROOT)/lib/libplanet.a"
	$(call say,install,$(ROOT)/share/man/man1/planetd.1) \
		install -D -m 644 $(BUILD)/planetd.1 "$(ROOT)/share/man/man1/planetd.1"
	$(call say,install,$(ROOT)/include/planet.h and planet/) \
		for header in $(HEADERS); do install -D -m 644 core/$$header "$(ROOT)/include/$$header" || exit; done
	$(call say,install,$(ROOT)/lib/pkgconfig/libplanet.pc) $(FILL) server/package/libplanet.pc.in | \
		install -D -m 644 /dev/stdin "$(ROOT)/lib/pkgconfig/libplanet.pc"
	$(call say,install,$(ROOT)/lib/systemd/system/planetd.service) \
		$(FILL) server/package/planetd.service.in | \
		install -D -m 644 /dev/stdin "$(ROOT)/lib/systemd/system/planetd.service"

uninstall:
	for file in $(INSTALLED); do rm -f "$(ROOT)/$$file" || exit; done
	[ ! -d "$(ROOT)/include/planet" ] || rmdir --ignore-fail-on-non-empty "$(ROOT)/include/planet"

deb:
	@.ci/install studio deb
	rm -rf $(BUILD)/deb
	@$(SUBMAKE) install DESTDIR=$(abspath $(BUILD))/deb/root PREFIX=/usr
	server/package/make-deb $(BUILD) $(VERSION)

container-test:
	docker/test
