# The folder of other people's test suites, for `make conformance`.
CORPUS ?= ../shared

.PHONY: build test lint conformance

build:
	cargo build --release

test:
	cargo test --workspace

lint:
	cargo fmt --all --check
	cargo clippy --workspace --all-targets -- -D warnings

conformance:
	CORPUS=$(abspath $(CORPUS)) cargo test --profile quick -p engine-tests -- --ignored

# Makes the built-in openings of `chuhe match` again, with the present net.
.PHONY: openings
openings: build
	target/release/chuhe match openings > target/openings.txt
	mv target/openings.txt openings/unbalanced.txt
