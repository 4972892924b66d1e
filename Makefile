# Property tests draw the same cases on every run.
export RAPID_SEED ?= 1
export RAPID_NOFAILFILE ?= true

STATICCHECK = go run honnef.co/go/tools/cmd/staticcheck@v0.8.2

# A folder of TU zips, and the NumPy and scikit-learn pipeline to time against.
DATA ?= ../shared/data
PEER ?= ../shared/peer/run

.PHONY: build install demo test lint generate paper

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
	go vet ./...
	$(STATICCHECK) ./...

# Rebuilds the paper's tables from the sets in DATA.
paper:
	go run ./tools/paper $(DATA)

# Rewrites the assembly kernels from their generators.
generate:
	go generate ./internal/vec
