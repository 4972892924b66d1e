# Property tests draw the same cases on every run.
export RAPID_SEED ?= 1
export RAPID_NOFAILFILE ?= true

CHECK = go vet ./... && go run honnef.co/go/tools/cmd/staticcheck@v0.8.2 ./...

# A folder of TU zips, and the NumPy and scikit-learn pipeline to time against.
DATA ?= ../shared/data
PEER ?= ../shared/peer/run

.PHONY: build install demo test lint generate paper bench dist smoke

build:
	go build -o bin/ ./cmd/...

install:
	go install ./cmd/heatprint

demo:
	go run ./cmd/heatprint compare demo

test:
	go test ./...

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "not formatted: $$unformatted"; exit 1; }
	$(CHECK)
	cd internal/vec/_asm && $(CHECK)
	cd golearn && export CGO_ENABLED=1 && $(CHECK)

# Prints the tables of docs/performance.md. SECTIONS picks some; see tools/bench.
bench: build
	go build -tags purego -o bin/heatprint-purego ./cmd/heatprint
	go run ./tools/bench -data $(DATA) -peer $(PEER) $(SECTIONS)

# Builds an archive for each platform, and their checksums, in dist/.
dist:
	tools/dist

# Installs and uses heatprint as a newcomer would, outside this checkout.
smoke:
	tools/smoke

# Rebuilds the paper's tables from the sets in DATA.
paper:
	go run ./tools/paper $(DATA)

# Rewrites the assembly kernels from their generators.
generate:
	go generate ./internal/vec
