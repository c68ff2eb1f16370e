# `make EXE=name` builds the engine for this machine's processor, as OpenBench expects.
# `make install` puts both programs, their man pages and their completions under PREFIX.

EXE ?= lucena
PREFIX ?= /usr/local
CARGO_TARGET_DIR ?= target

SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
BUILT := $(CARGO_TARGET_DIR)/release
SHARE := $(DESTDIR)$(PREFIX)/share

# OpenBench passes its Rust compiler as CC, which would mislead any build script that reads it.
unexport CC CXX

.PHONY: engine install

engine:
	cargo rustc --release --locked --bin lucena -- -C target-cpu=native
	cp "$(BUILT)/lucena$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"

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
