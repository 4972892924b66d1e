package experiment

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/heatprint/heatprint/internal/text"
)

// The keys of a study file that are not settings.
const (
	datasetsKey = "datasets"
	pathKey     = "path"
)

// A written value is the text that would follow a flag, and the line that it is on.
type written struct {
	text string
	line int
}

// An axis is a key of a study file, with its values.
type axis struct {
	name   string
	line   int
	values []written
}

// A studyFile holds the keys for all data sets, and a table of keys for each.
type studyFile struct {
	common   []axis
	datasets [][]axis

	parser unstable.Parser
}

// parseStudy reads the TOML of a study. It walks the syntax tree, because a
// decoded map has lost the order of the keys and the lines of the values.
func parseStudy(source []byte) (*studyFile, error) {
	if err := toml.Unmarshal(source, new(map[string]any)); err != nil {
		if e, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := e.Position()
			return nil, text.Errorf(line, "this is not TOML, in which words and paths go between quotes: %s", strings.TrimPrefix(e.Error(), "toml: "))
		}
		return nil, err
	}
	f := new(studyFile)
	table := &f.common
	for f.parser.Reset(source); f.parser.NextExpression(); {
		var err error
		node := f.parser.Expression()
		switch name, line := f.key(node); {
		case node.Kind == unstable.ArrayTable && name == datasetsKey:
			table = f.addDataset(line)
		case node.Kind != unstable.KeyValue:
			err = text.Errorf(line, "a study has no section %q; its keys stand at the top, or under [[%s]]", name, datasetsKey)
		case name == datasetsKey && table == &f.common:
			err = f.addDatasets(node.Value(), line)
		default:
			err = f.addAxis(table, node)
		}
		if err != nil {
			return nil, err
		}
	}
	return f, f.parser.Error()
}

// key returns a node's key as its flag is spelt, and its line.
func (f *studyFile) key(node *unstable.Node) (name string, line int) {
	var parts []string
	for part := node.Key(); part.Next(); {
		parts, line = append(parts, string(part.Node().Data)), f.line(part.Node())
	}
	return strings.ToLower(strings.ReplaceAll(strings.Join(parts, "."), "_", "-")), line
}

func (f *studyFile) line(node *unstable.Node) int { return f.parser.Shape(node.Raw).Start.Line }

// addDataset starts a table, whose first axis is its path.
func (f *studyFile) addDataset(line int) *[]axis {
	f.datasets = append(f.datasets, []axis{{name: pathKey, line: line}})
	return &f.datasets[len(f.datasets)-1]
}

func (f *studyFile) addDatasets(list *unstable.Node, line int) error {
	for _, node := range elements(list) {
		table := f.addDataset(line)
		if node.Kind == unstable.String {
			(*table)[0].values = []written{{string(node.Data), f.line(node)}}
			continue
		}
		if node.Kind != unstable.InlineTable {
			return text.Errorf(line, `a data set is a path in quotes, or a table such as {path = "edges.csv", labels = "classes.csv"}`)
		}
		for entry := node.Children(); entry.Next(); {
			if err := f.addAxis(table, entry.Node()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *studyFile) addAxis(table *[]axis, entry *unstable.Node) error {
	var a axis
	a.name, a.line = f.key(entry)
	for _, element := range elements(entry.Value()) {
		// A list within the list is one value, as a flag's list between commas is.
		var words []string
		line := a.line
		for _, node := range elements(element) {
			switch node.Kind {
			case unstable.Array, unstable.InlineTable:
				return text.Errorf(a.line, "%s takes a value, a list of values, or a list of lists", a.name)
			case unstable.Integer, unstable.Float:
				words = append(words, strings.TrimPrefix(strings.ReplaceAll(string(node.Data), "_", ""), "+"))
			default:
				words = append(words, string(node.Data))
			}
			line = f.line(node)
		}
		a.values = append(a.values, written{strings.Join(words, ","), line})
	}
	switch i := slices.IndexFunc(*table, func(other axis) bool { return other.name == a.name }); {
	case len(a.values) == 0:
		return text.Errorf(a.line, "%s is an empty list, which would leave nothing to run", a.name)
	case i < 0:
		*table = append(*table, a)
	case (*table)[i].values == nil:
		(*table)[i] = a
	default:
		return text.Errorf(a.line, "%s was already given on line %d", a.name, (*table)[i].line)
	}
	return nil
}

// elements lists an array's elements, or any other node alone.
func elements(node *unstable.Node) []*unstable.Node {
	if node.Kind != unstable.Array {
		return []*unstable.Node{node}
	}
	var nodes []*unstable.Node
	for child := node.Children(); child.Next(); {
		nodes = append(nodes, child.Node())
	}
	return nodes
}
