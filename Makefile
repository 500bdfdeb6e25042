# The folder of other people's test suites, for `make conformance`.
CORPUS ?= ../shared
# The tools that check the script of the analysis page, and Biome for all scripts.
PAGE = engine-tests/page

.PHONY: build test lint core-test page-test js-test python-test conformance slow-test

build:
	cargo build --release

test:
	cargo test --workspace
	cargo test --lib --features tune -- tune tunables help

lint: $(PAGE)/node_modules
	cargo fmt --all --check
	cargo clippy --workspace --all-targets -- -D warnings
	cargo clippy --all-targets --features tune -- -D warnings
	cargo clippy --no-default-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps --lib
	$(PAGE)/node_modules/.bin/biome ci --error-on-warnings
	$(PAGE)/node_modules/.bin/tsc --project $(PAGE)

# Checks that the core stands without the command line's crates. `js-test` runs it as WebAssembly.
core-test:
	mkdir -p target && cargo tree --no-default-features --edges normal --target all --prefix none > target/core-crates.txt
	! grep -E '^(clap|console|indicatif|rayon|rustyline|tempfile) ' target/core-crates.txt
	cargo check --target wasm32-unknown-unknown --target-dir target/wasm --no-default-features

# Uses the page of `chuhe analyse` in headless Chromium.
CHROMIUM ?= $(shell command -v chromium)
page-test: $(PAGE)/node_modules
	cargo build --workspace
	CHUHE=target/debug/chuhe CHROMIUM="$(CHROMIUM)" node --test $(PAGE)/page.test.js

# The npm package in Node.js, and the board in Chromium. Building each checks its types.
js-test: bindings/js/node_modules web/node_modules
	cd bindings/js && cargo clippy --target wasm32-unknown-unknown --target-dir ../../target/wasm -p chuhe-wasm -- -D warnings
	cd bindings/js && npm run build && npm test
	cd web && npm exec -- tsc && npm run build && CHROMIUM="$(CHROMIUM)" npm test

%/node_modules: %/package-lock.json
	npm ci --prefix $* --no-audit --no-fund

VENV = $(abspath target/venv)
python-test: $(VENV)/bin/maturin
	cd bindings/python && . $(VENV)/bin/activate && \
	  ruff check && ruff format --check && mypy && maturin develop --locked && pytest -q

$(VENV)/bin/maturin: bindings/python/pyproject.toml
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --upgrade pip
	$(VENV)/bin/pip install --quiet --group bindings/python/pyproject.toml:dev
	touch $@

conformance:
	CORPUS=$(abspath $(CORPUS)) cargo test --workspace --lib --test suite -- --ignored --skip slow_

# The tests that take minutes, whose names begin with `slow_`.
slow-test:
	cargo test --workspace --profile quick --lib --test suite slow_ -- --ignored --nocapture

# Makes the built-in openings of `chuhe match` again, with the present net.
.PHONY: openings
openings: build
	target/release/chuhe match openings > target/openings.txt
	mv target/openings.txt openings/unbalanced.txt

# Checks every move of the opening book with the present net, and compiles book/chuhe.book.
BOOK_NODES ?= 25000
.PHONY: book book-masters
book: build
	target/release/chuhe book compile book --nodes $(BOOK_NODES)

# Counts book/masters.txt again from the master games. `make book` must follow.
book-masters: build
	target/release/chuhe book masters book $(CORPUS)/games/master-games.txt

# Makes the built-in endgame tables again. With their sub-tables, they must stay under 4 MB.
BUILT_IN_TABLES = KR-KAABB KCA-KAABB KCB-KAABB KNA-KAABB KNB-KAABB KPA-KAABB KPB-KAABB KPP-KAABB \
                  KR-KR KR-KC KR-KN KR-KP KC-KC KC-KN KC-KP KN-KN KN-KP KP-KP
.PHONY: tables
tables: build
	rm -rf target/tables
	target/release/chuhe tables build $(BUILT_IN_TABLES) --dir target/tables
	target/release/chuhe tables pack $(BUILT_IN_TABLES) --dir target/tables -o tables/built-in.pack

# Finds the built-in puzzles again, in games between two settings of the engine and in the built-in tables.
PUZZLE_GAMES = target/puzzle-games.pgn
MINE = target/release/chuhe mine --lang en --tables target/no-tables
PUZZLE_ENDINGS = KR-KAABB KR-KAAB KR-KABB KR-KN KR-KC KN-KA KN-KB KN-KP KP-K KPP-KAA KPP-KBB KPP-KAB KCA-KAA KCA-KB KPA-KA
.PHONY: puzzles
puzzles: build
	rm -f $(PUZZLE_GAMES) && mkdir -p target/no-tables
	target/release/chuhe match -e name=a nodes=1500 -e name=b nodes=400 -n 600 -j $(CORES) --pgn $(PUZZLE_GAMES)
	set -e; { \
	  for moves in 1 2 3 4; do $(MINE) $(PUZZLE_GAMES) --min-moves $$moves --max-moves $$moves --count 25; done; \
	  $(MINE) $(PUZZLE_GAMES) --min-moves 5 --count 20; \
	  $(MINE) $(PUZZLE_GAMES) --goals material --count 40; \
	  $(MINE) $(PUZZLE_GAMES) --goals save --count 20; \
	  for goal in won-ending drawn-ending; do \
	    target/release/chuhe tables sample $(PUZZLE_ENDINGS) --count 500 | $(MINE) --goals $$goal --count 35; \
	  done; \
	} > target/puzzles.tsv
	awk -F'\t' -v OFS='\t' 'NR == 1 { print "fen", "moves", "pv", "goal" } $$1 != "fen" { print $$1, $$2, $$3, $$5 ? $$5 : "mate" }' \
	  target/puzzles.tsv > puzzles/built-in.tsv

# The figures of docs/performance.md, beside those of any UCI engines: RIVALS="path/a path/b".
.PHONY: performance
performance: build
	cargo run --quiet -p engine-tests --bin measure -- target/release/chuhe $(RIVALS)

# The figures of docs/game-library.md. It needs 2 GB of disk.
.PHONY: library-performance
library-performance: build
	rm -rf target/library-games
	cargo run --quiet -p engine-tests --bin measure-library -- \
	  target/release/chuhe $(CORPUS)/games/master-games.txt target/library-games 1000000
	rm -r target/library-games

# One round of the training loop: play games, train on all the games so far, and test against the built-in net.
# Each round needs a SEED of its own. STARTS should name a file of real games, whose openings and endings are played on.
# TABLES may name a folder of endgame tables.
DATA ?= $(HOME)/.cache/chuhe/rounds
SEED ?= 1
MINUTES ?= 90
CORES ?= $(shell getconf _NPROCESSORS_ONLN)
ENDING_TARGETS = --ending-lookahead 0.94 --draw-lookahead 0.985 --ending-discount 0.015
SCORES_NET = $(DATA)/scores-$(SEED).nnue
NEW_NET = $(DATA)/round-$(SEED).nnue
.PHONY: round
round: build
	mkdir -p $(DATA)
	target/release/chuhe selfplay -o $(DATA)/round-$(SEED).games --seed $(SEED) --minutes $(MINUTES) \
	  --nodes 4000 --endings 0.25 $(STARTS:%=--starts %) $(TABLES:%=--tables %)
	target/release/chuhe train $(DATA)/*.games -o $(SCORES_NET) --force --from-embedded \
	  --epochs 1 --learning-rate 0.000015 --lookahead 0.65 $(ENDING_TARGETS) --seed $(SEED)
	target/release/chuhe train $(DATA)/*.games -o $(NEW_NET) --force --from $(SCORES_NET) --policy \
	  --epochs 1 --learning-rate 0.0005
	target/release/chuhe match -e name=new option.EvalFile=$(NEW_NET) -e name=old --nodes 5000 --sprt 0,20 -j $(CORES)
	@echo "If H1 was accepted: cp $(NEW_NET) nets/chuhe.nnue"

# Fuzzes each parser, or those in FUZZ_TARGETS. Needs `cargo install cargo-fuzz` and a C++ compiler.
# An input that breaks one lands in fuzz/finds/, where the tests try it from then on.
FUZZ_TARGETS ?= $(notdir $(wildcard fuzz/seeds/*))
FUZZ_SECONDS ?= 600
.PHONY: fuzz
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

fuzz-%:
	mkdir -p target/corpus/$* fuzz/finds/$*
	FUZZ_TARGET=$* CARGO_PROFILE_RELEASE_LTO=false cargo fuzz run --sanitizer none --codegen-units 16 parsers \
	  target/corpus/$* fuzz/seeds/$* -- -max_total_time=$(FUZZ_SECONDS) -timeout=60 -artifact_prefix=fuzz/finds/$*/

# The executables of a release, with their checksums, in target/dist/. See docs/building.md.
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)
DIST = target/dist
ALL_PLATFORMS = linux-x86_64 linux-aarch64 windows-x86_64.exe
PLATFORMS ?= $(ALL_PLATFORMS)
TARGET_linux-x86_64 = x86_64-unknown-linux-gnu
TARGET_linux-aarch64 = aarch64-unknown-linux-gnu
TARGET_windows-x86_64.exe = x86_64-pc-windows-gnu
LINKER_linux-x86_64 = x86_64-linux-gnu-gcc
LINKER_linux-aarch64 = aarch64-linux-gnu-gcc
LINKER_windows-x86_64.exe = x86_64-w64-mingw32-gcc
DEBIAN_linux-x86_64 = gcc libc6-dev
DEBIAN_linux-aarch64 = gcc-aarch64-linux-gnu libc6-dev-arm64-cross
DEBIAN_windows-x86_64.exe = gcc-mingw-w64-x86-64-win32
SYSROOT = $(shell rustc --print sysroot)
HAS_STD = $(wildcard $(SYSROOT)/lib/rustlib/$(TARGET_$*)/lib/libstd-*.rlib)
HAS_STD_SOURCE = $(wildcard $(SYSROOT)/lib/rustlib/src/rust/library/std)
DIST_FLAGS = -Ctarget-feature=+crt-static -Cstrip=symbols -Clinker=$(LINKER_$*) \
             --remap-path-prefix=$(HOME)=~ --remap-path-prefix=$(SYSROOT)=rust
.PHONY: dist dist-tools
dist: $(PLATFORMS:%=build-for-%)
	cd $(DIST) && sha256sum $(PLATFORMS:%=chuhe-$(VERSION)-%) > SHA256SUMS && cat SHA256SUMS

# Everything that is missing is named before anything is built.
dist-tools:
	@$(MAKE) --no-print-directory --keep-going $(PLATFORMS:%=tools-for-%)

tools-for-%:
	$(if $(TARGET_$*),,$(error $* is none of the platforms: $(ALL_PLATFORMS)))
	@missing=0; mkdir -p target; \
	echo 'int main(void) { return 0; }' | $(LINKER_$*) -static -xc - -o target/probe-$* 2>/dev/null || { missing=1; \
	  echo "$*: $(LINKER_$*) or its C library is missing; on Debian: apt-get install $(DEBIAN_$*)"; }; \
	test -n "$(HAS_STD)$(HAS_STD_SOURCE)" || { missing=1; \
	  echo "$*: Rust's library is missing: rustup target add $(TARGET_$*), or rustup component add rust-src"; }; \
	exit $$missing

# Without a ready-made standard library for the target, it is built from its source. That would
# make the other platforms build afresh, if they shared its folder.
build-for-%: dist-tools
	$(if $(HAS_STD),,RUSTC_BOOTSTRAP=1) RUSTFLAGS="$(DIST_FLAGS)" \
	  cargo build --release --locked --target-dir target/$* --target $(TARGET_$*) $(if $(HAS_STD),,-Zbuild-std)
	install -D target/$*/$(TARGET_$*)/release/chuhe$(findstring .exe,$*) $(DIST)/chuhe-$(VERSION)-$*
