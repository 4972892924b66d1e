package dataset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// Limits on input, besides those of the packages graph and text.
const (
	// maxNesting is the deepest nesting in XML, GML, DOT and JSON.
	maxNesting = 10_000

	// maxImplied is the most that an input may hold without spelling it out:
	// isolated nodes that only a count announces, and edges between DOT subgraphs.
	maxImplied = 10_000_000
)

// Options say how to read a data set. The zero value suits most files.
type Options struct {
	// Format overrides what the names and contents of files suggest.
	Format Format

	// Labels is the path of a table of graph ids and classes.
	Labels string

	// Nodes is the path of a table of nodes, with their labels and attributes.
	// A node that is in no edge is isolated.
	Nodes string

	Columns Columns

	// Mirror is the address of the folder that TU sets are downloaded from. The
	// default is $HEATPRINT_MIRROR, or else that of TUDataset.
	Mirror string

	// Cache is the folder that keeps downloads. The default is $HEATPRINT_CACHE,
	// or else heatprint in the user's cache folder.
	Cache string

	// Progress, if not nil, is told how many bytes of a download have arrived.
	// The total is 0 if the server does not give it.
	Progress func(done, total int)
}

// Load reads the graphs that source names: a file, a folder or a zip; "-" for
// standard input; "demo" for [Demo]; or a set of TUDataset, which it downloads
// once. A fault in the input is an [*Error].
func Load(ctx context.Context, source string, options Options) (*Dataset, error) {
	if _, known := formats[options.Format]; !known && options.Format != "" {
		return nil, fmt.Errorf("unknown format %q: choose from %v", options.Format, Formats())
	}
	if source == "demo" {
		if options.Nodes != "" {
			return nil, errors.New("the demo set takes no table of nodes")
		}
		d := Demo()
		return d, (&loader{ctx: ctx, Options: options}).label(d, fileAt(options.Labels))
	}
	if _, err := os.Lstat(source); errors.Is(err, fs.ErrNotExist) && source != "-" {
		return loadByName(ctx, source, options)
	}
	return loadPath(ctx, source, options)
}

// A loader holds what the files of one data set share.
type loader struct {
	ctx context.Context
	Options

	unpacked  text.Budget
	implied   atomic.Int64
	sweeper   sweeper
	flagsUsed sync.Map
}

func loadPath(ctx context.Context, source string, options Options) (*Dataset, error) {
	l := &loader{ctx: ctx, Options: options}
	files, release, err := l.list(source)
	if err != nil {
		return nil, text.InFile(source, err)
	}
	defer release()

	d := &Dataset{Name: nameOf(source)}
	set, err := l.sort(files)
	if err != nil {
		return nil, text.InFile(source, err)
	}
	var drafts []*draft
	if set.tu != nil {
		d.Name = set.tu.name
		drafts, err = l.readTU(set.tu)
	} else {
		drafts, d.Notices, err = l.readFiles(set.graphs)
	}
	if err != nil {
		return nil, text.InFile(source, err)
	}
	d.Notices = append(d.Notices, set.notices...)
	if set.nodes != nil {
		if drafts, err = l.attachNodes(drafts, set.nodes, d); err != nil {
			return nil, err
		}
	}
	if len(drafts) == 0 {
		return nil, text.InFile(source, errors.New("it holds no graphs"))
	}
	if err := l.assemble(drafts, d); err != nil {
		return nil, err
	}
	if err := l.label(d, set.labels); err != nil {
		return nil, err
	}
	if err := l.checkFlagsUsed(); err != nil {
		return nil, text.InFile(source, err)
	}
	d.Notices = slices.Concat(d.Notices, table.Lookalikes("graph ids", d.IDs), table.DoubtfulClasses(d.Labels))
	return d, nil
}

func nameOf(source string) string {
	if source == "-" {
		return "stdin"
	}
	if absolute, err := filepath.Abs(source); err == nil {
		source = absolute
	}
	if info, err := os.Stat(source); err == nil && info.IsDir() {
		return filepath.Base(source)
	}
	stem, _ := text.SplitExtension(filepath.Base(source))
	return stem
}

// label gives the graphs the classes in a table, if there is one.
func (l *loader) label(d *Dataset, f *file) error {
	if f == nil {
		return nil
	}
	key, class := l.Columns.key(table.Key), l.Columns.class()
	labels, err := l.readKeyed(f, key, class)
	if err != nil {
		return err
	}
	l.use(class)
	var notices []string
	d.Labels, notices, err = labels.Join(d.IDs)
	d.Notices = append(d.Notices, notices...)
	return err
}

func (l *loader) readKeyed(f *file, key, value table.Column) (k *table.Keyed, err error) {
	err = l.read(f, func(blocks *text.Splitter) error {
		k, err = table.ReadKeyed(blocks, f.name, key, value)
		return err
	})
	return k, err
}

// claimNodes checks a count of nodes that a file announces, before anything of
// that size is allocated. The graph's edges can account for two each.
func (l *loader) claimNodes(nodes, edges int) error {
	if err := checkNodeCount(nodes); err != nil {
		return err
	}
	if l.implied.Add(int64(max(nodes-2*edges, 0))) > maxImplied {
		return fmt.Errorf("a count of %d nodes, with %s, passes the limit of %d nodes that the input announces and never lists", nodes, text.Count(edges, "edge"), maxImplied)
	}
	return nil
}

func checkNodeCount(nodes int) error {
	if nodes < 1 {
		return errors.New("the graph has no nodes")
	}
	if nodes > graph.MaxNodes {
		return fmt.Errorf("%d nodes are more than the limit of %d in one graph", nodes, graph.MaxNodes)
	}
	return nil
}

var errNesting = fmt.Errorf("the nesting is deeper than the limit of %d", maxNesting)
