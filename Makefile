# `make EXE=name` builds the engine for this machine's processor, guided by a profile, as OpenBench expects.
# `make install` puts both programs, their man pages and their completions under PREFIX.

EXE ?= lucena
PREFIX ?= /usr/local
CARGO_TARGET_DIR ?= target

BUILT := $(CARGO_TARGET_DIR)/release
SHARE := $(DESTDIR)$(PREFIX)/share

# OpenBench passes its Rust compiler as CC, which would mislead any build script that reads it.
unexport CC CXX

.PHONY: engine install

engine:
	sh scripts/build-engine.sh "$(EXE)" -C target-cpu=native

install:
	cargo build --release --locked
	mkdir -p "$(DESTDIR)$(PREFIX)/bin" "$(SHARE)/bash-completion/completions" \
		"$(SHARE)/zsh/site-functions" "$(SHARE)/fish/vendor_completions.d"
	set -e; for name in lucena lucena-driver; do \
		install "$(BUILT)/$$name" "$(DESTDIR)$(PREFIX)/bin"; \
		"$(BUILT)/$$name" man --out "$(SHARE)/man/man1"; \
		"$(BUILT)/$$name" completions bash > "$(SHARE)/bash-completion/completions/$$name"; \
		"$(BUILT)/$$name" completions zsh > "$(SHARE)/zsh/site-functions/_$$name"; \
		"$(BUILT)/$$name" completions fish > "$(SHARE)/fish/vendor_completions.d/$$name.fish"; \
	done
