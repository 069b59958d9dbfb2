# `make help` lists the targets.

VERSION := $(shell node -p "require('./wails.json').info.productVersion")
SYSTEM := $(shell go env GOOS)
EXE := $(shell go env GOEXE)
BIN := $(CURDIR)/build/bin
MULLIGAN := $(BIN)/mulligan$(EXE)
DESKTOP := $(BIN)/mulligan-desktop$(EXE)

# One set of flags for building, vetting and testing lets them share Go's cache.
export GOFLAGS += -trimpath -buildvcs=false
ifeq ($(SYSTEM),darwin)
WINDOW_ENV := CGO_LDFLAGS="-framework UniformTypeIdentifiers"
else
export CGO_ENABLED := 0
endif
ifeq ($(SYSTEM),linux)
WINDOW_ENV := CGO_ENABLED=1
HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)
else
HAS_DISPLAY := yes
endif
CLI_LDFLAGS := -s -w -X main.version=$(VERSION)
WINDOW_TAGS := desktop,production,webkit2_41
WINDOW_LDFLAGS = -s -w $(if $(filter windows,$(SYSTEM)),-H windowsgui)

LINT_VERSION := 2.16.0
LINT := $(if $(filter $(LINT_VERSION),$(shell golangci-lint version --short 2>/dev/null)),golangci-lint,build/tools/$(LINT_VERSION)/golangci-lint$(EXE))
NPM := npm --prefix frontend
MODULES := frontend/node_modules/.package-lock.json
MCP_PEERS := app/mcp/testdata/node_modules/.package-lock.json

.NOTPARALLEL:
.PHONY: run web build page cli window test lint test-go test-cross test-page test-window bench soak eval clean help

run: cli ## Build and open the window; with no display, serve the page
	@if [ -n "$(HAS_DISPLAY)" ] && sh build/setup.sh window; then \
		$(MAKE) --no-print-directory -o page window && exec "$(DESKTOP)"; \
	else \
		echo "No window can open here, so Mulligan is serving its page instead."; exec "$(MULLIGAN)" web; \
	fi

web: cli ## Build and serve the page on loopback
	@exec "$(MULLIGAN)" web

build: cli window ## Build mulligan and mulligan-desktop into build/bin

$(MODULES): frontend/package-lock.json
	$(NPM) ci --no-audit --no-fund

$(MCP_PEERS): app/mcp/testdata/package-lock.json
	-npm --prefix app/mcp/testdata ci --no-audit --no-fund

page: $(MODULES)
	$(NPM) run --silent build

cli: page
	go build -ldflags "$(CLI_LDFLAGS)" -o "$(MULLIGAN)" ./cmd/mulligan

window: page
	@sh build/setup.sh window
	$(WINDOW_ENV) go build -tags $(WINDOW_TAGS) -ldflags "$(WINDOW_LDFLAGS)" -o "$(DESKTOP)" .

test: test-setup lint test-go test-cross test-page test-window ## Run every check and test

# A test whose peer is missing skips and says so, so only what the window and the page need is required.
.PHONY: test-setup
test-setup: $(MCP_PEERS)
	@sh build/setup.sh window browser
	@sh build/setup.sh screen peers drives || echo "The tests that need them will be skipped."

lint: $(MODULES) $(filter build/%,$(LINT)) ## Run the linters and the TypeScript checker
	$(LINT) run --build-tags realwindow
	$(NPM) run --silent lint
	$(NPM) run --silent typecheck

build/tools/$(LINT_VERSION)/golangci-lint$(EXE):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)

test-go: ## Run the Go tests
	go test -vet=off ./...

test-cross: ## Compile and vet for Windows and macOS
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go vet -tags desktop,production ./...
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go vet ./...

test-page: cli ## Drive the page in Chromium
	MULLIGAN_BIN="$(MULLIGAN)" $(NPM) run --silent e2e

test-window: build ## Drive the real window, tray and notifications (Linux)
	MULLIGAN_BIN="$(MULLIGAN)" go test -vet=off -count=1 -tags realwindow ./app/desktop/realwindow

bench: cli $(MCP_PEERS) ## Time Mulligan beside its peers; ROWS picks some
	@sh build/setup.sh peers bench screen || echo "The rows that need them will be skipped."
	@$(MAKE) --no-print-directory -o page window || echo "The desktop will not be timed."
	go run ./cmd/bench $(ROWS)

soak: ## Crash, fail and race changes at length; as root, also cut the power to loop drives
	@sh build/setup.sh peers drives || echo "The tests that need them will be skipped."
	go test -vet=off -count=1 -timeout 0 -v ./app/proof -run "Histories|Undisturbed|EveryCall|Kills|PowerCuts|Mutants" \
		-every-pair -mutants -kills 500 -cuts 100 -rapid.checks 100000 -rapid.seed 0

eval: cli ## Run the agent tasks against the configured model; pass options in ARGS
	go run ./cmd/eval $(ARGS)

include build/package.mk

clean: ## Remove what was built
	rm -rf build/bin build/tools frontend/dist

help:
	@grep -h '^[a-z-]*:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /|/' | awk -F'|' '{ printf "%-12s %s\n", $$1, $$2 }'
