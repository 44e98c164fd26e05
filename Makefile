BIN := node_modules/.bin
TESTS ?= $(shell find packages/*/test tools/*/test tests -name '*.test.ts' -not -path '*/fixtures/*' 2>/dev/null | sort)

.PHONY: build demo test bench check format docs test-tools test-cluster

build: node_modules/.installed
	@node scripts/build.mjs

demo: build
	@scripts/set-up.sh
	@dist/bin/sealane demo

test: build test-tools
	@node --import ./tests/support/register.mjs --test --test-concurrency=2 --test-reporter=spec $(TESTS)

bench: build test-tools
	@bench/run.sh $(ROWS)

test-cluster: build
	@scripts/set-up.sh
	@scripts/cluster/run.sh

check: node_modules/.installed test-tools
	$(BIN)/oxlint --deny-warnings
	$(BIN)/tsc
	$(BIN)/oxfmt --check
	git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources

format: node_modules/.installed
	$(BIN)/oxfmt

docs: node_modules/.installed
	node --import tsx scripts/codes-page.ts > docs/codes.md

test-tools:
	@scripts/set-up.sh
	@scripts/set-up-tests.sh

node_modules/.installed: pnpm-lock.yaml
	@echo "Installing the Node packages with pnpm" >&2
	@scripts/pnpm.sh install --frozen-lockfile --reporter=append-only --loglevel=error
	@touch $@
