package features

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/graph"
)

// kernels holds each graph kernel by name.
var kernels = map[string]struct {
	patterns func(k Kernel, ctx context.Context, g *graph.Graph) (Patterns, error)
	deep     bool // it has a level for each depth
	overlap  bool // counts are compared by their minimum, not their product
}{
	"wl":    {Kernel.subtrees, true, false},
	"wl-oa": {Kernel.subtrees, true, true},
	"sp":    {Kernel.shortestPaths, false, false},
	"prop":  {Kernel.propagated, true, true},
}

// MaxDepth is the greatest depth of a [Kernel].
const MaxDepth = 20

// A Kernel measures how alike two graphs are by the patterns that they share.
// Patterns are known by 64-bit hashes, so a value depends on the two graphs alone.
//
//   - "wl", the Weisfeiler-Lehman subtree kernel (Shervashidze et al., 2011),
//     multiplies the counts of each subtree.
//   - "wl-oa", its optimal assignment form (Kriege et al., 2016), takes the lesser count.
//   - "sp" (Borgwardt and Kriegel, 2005) multiplies the counts of each kind of
//     shortest path: its length in edges, and the labels at its ends.
//   - "prop", after Neumann et al. (2016), spreads node attributes along the
//     edges, and matches nodes whose attributes are then within a small ratio.
type Kernel struct {
	Name string `json:"name"`

	// Depth is the number of rounds in which nodes look at their neighbours.
	// Each adds a level of patterns. "sp" has none.
	Depth int `json:"depth"`

	// Unweighted takes every weight to be 1, and Unlabelled ignores node labels.
	Unweighted bool `json:"unweighted,omitzero"`
	Unlabelled bool `json:"unlabelled,omitzero"`
}

// KernelNames lists the graph kernels in alphabetical order.
func KernelNames() []string { return slices.Sorted(maps.Keys(kernels)) }

// Check reports what is wrong with the kernel.
func (k Kernel) Check() error {
	if _, ok := kernels[k.Name]; !ok {
		return fmt.Errorf("unknown graph kernel %q: choose from %s", k.Name, strings.Join(KernelNames(), ", "))
	}
	if k.Depth < 0 || k.Depth > MaxDepth {
		return fmt.Errorf("the depth must be between 0 and %d, not %d", MaxDepth, k.Depth)
	}
	return nil
}

// Levels returns the number of levels of patterns: Depth + 1, if depth applies.
func (k Kernel) Levels() int {
	if kernels[k.Name].deep {
		return k.Depth + 1
	}
	return 1
}

// Patterns counts the patterns in g.
func (k Kernel) Patterns(ctx context.Context, g *graph.Graph) (Patterns, error) {
	if err := k.Check(); err != nil {
		return nil, err
	}
	return kernels[k.Name].patterns(k, ctx, g)
}

func (k Kernel) weights(g *graph.Graph, v int) graph.Weights {
	if k.Unweighted {
		return nil
	}
	return g.Weights(v)
}

// Patterns holds a bag of patterns for each level.
type Patterns []Bag

// A Bag counts patterns, in the order of their hashes.
type Bag []Pattern

// A Pattern is something that occurs Count times in a graph.
type Pattern struct {
	Hash  uint64
	Count float64 // a whole number
}

// MarshalText writes the bag compactly, in base 64.
func (b Bag) MarshalText() ([]byte, error) {
	var packed []byte
	for _, p := range b {
		packed = binary.AppendUvarint(binary.LittleEndian.AppendUint64(packed, p.Hash), uint64(p.Count))
	}
	return base64.StdEncoding.AppendEncode(nil, packed), nil
}

// UnmarshalText reads what MarshalText wrote.
func (b *Bag) UnmarshalText(text []byte) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	for *b = nil; err == nil && len(packed) > 0; {
		count, size := binary.Uvarint(packed[min(8, len(packed)):])
		if size <= 0 {
			return errors.New("a list of patterns is cut short")
		}
		*b, packed = append(*b, Pattern{binary.LittleEndian.Uint64(packed), float64(count)}), packed[8+size:]
	}
	return err
}

// tally sorts b and adds up the counts of equal hashes, in place.
func (b Bag) tally() Bag {
	slices.SortFunc(b, func(p, q Pattern) int { return cmp.Compare(p.Hash, q.Hash) })
	distinct := b[:0]
	for _, p := range b {
		if last := len(distinct) - 1; last >= 0 && distinct[last].Hash == p.Hash {
			distinct[last].Count += p.Count
		} else {
			distinct = append(distinct, p)
		}
	}
	return distinct
}
