package experiment

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"os"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/parallel"
)

// A source says where a data set is, and how to read it.
type source struct {
	Location string  `json:"location"`
	Input    choices `json:"input,omitempty"`
}

func (s source) String() string { return fmt.Sprintf("%q\n%v", s.Location, s.Input) }

// load returns the data set and its fingerprint.
func (s source) load(ctx context.Context) (*dataset.Dataset, string, error) {
	settings, err := s.Input.settings()
	if err != nil {
		return nil, "", err
	}
	data, err := dataset.Load(ctx, s.Location, settings.input)
	if err != nil {
		return nil, "", err
	}
	sum, err := fingerprint(ctx, data)
	return data, sum, err
}

// fingerprint hashes all that a result can depend on. It goes by what was
// loaded, not by the files, so that it sees every file that a reader draws on
// and is blind to how they were zipped. Stored keys rest on these very bytes.
func fingerprint(ctx context.Context, data *dataset.Dataset) (string, error) {
	v, err := viewOf(data)
	if err != nil {
		return "", err
	}
	sums := make([]byte, sha256.Size*len(v.graphs))
	err = parallel.WithScratch(ctx, parallel.Loop{Count: len(v.graphs)}, func(buffer *[]byte, i int) error {
		label := ""
		if data.Labels != nil {
			label = data.Labels[i]
		}
		hash, b := sha256.New(), appendText(appendText((*buffer)[:0], v.ids[i]), label)
		for node := range v.graphs[i].NumNodes() {
			if b = appendNode(b, v.graphs[i], node); len(b) > 32<<10 {
				hash.Write(b)
				b = b[:0]
			}
		}
		hash.Write(b)
		copy(sums[i*sha256.Size:], hash.Sum(b[:0]))
		*buffer = b
		return nil
	})
	return digest(sums), err
}

func appendNode(b []byte, g *graph.Graph, v int) []byte {
	neighbors, labels := g.Neighbors(v), g.Labels(v)
	b = appendCount(appendCount(b, g.Size(v)), len(neighbors))
	for _, u := range neighbors {
		b = appendCount(b, int(u))
	}
	b = appendCount(appendFloats(appendFloats(b, g.Weights(v)), g.Attributes(v)), len(labels))
	for _, label := range labels {
		b = appendCount(appendText(b, label.Label), int(label.Count))
	}
	return b
}

func appendCount(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendText(b []byte, s string) []byte { return append(appendCount(b, len(s)), s...) }

func appendFloats(b []byte, values []float64) []byte {
	b = appendCount(b, len(values))
	for _, x := range values {
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(x))
	}
	return b
}

// digestBytes is how much of a SHA-256 sum is kept.
const digestBytes = 16

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:digestBytes])
}

// fileDigests remembers the digests of files by path.
type fileDigests map[string]string

// key returns the name of the cell that has these choices, on data with that
// fingerprint. A file that a choice names counts by its content.
func (known fileDigests) key(fingerprint string, c choices) (string, error) {
	content := choices{}
	for name, value := range c {
		if content[name] = value; !studyKeys()[name].file {
			continue
		}
		if known[value] == "" {
			bytes, err := os.ReadFile(value)
			if err != nil {
				return "", err
			}
			known[value] = digest(bytes)
		}
		content[name] = known[value]
	}
	return digest([]byte(fingerprint + "\n" + content.String())), nil
}
