package dataset_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// The rows fill several blocks, which are read side by side.
func TestShuffledRowsGiveTheGraphsOfSortedOnes(t *testing.T) {
	const graphs, rows = 40, 30_000
	for _, prefix := range []string{"", "n"} {
		random := rand.New(rand.NewPCG(1, 2))
		shuffled, byGraph := make([]string, rows), make([][]string, graphs)
		for i := range shuffled {
			g, u, v, weight := random.IntN(graphs), random.IntN(90), random.IntN(90), 1
			if i < graphs {
				g = i
			}
			if i > 2*rows/3 { // so that only some blocks have weights
				u, v, weight = u+100, v+100, 2+u+v
			}
			shuffled[i] = fmt.Sprintf("%[1]s%[2]d,%[1]s%[3]d,%[4]d,%[5]d\n", prefix, g, u, v, weight)
			byGraph[g] = append(byGraph[g], shuffled[i])
		}
		table := func(rows []string) files {
			return files{"e.csv": "graph,source,target,weight\n" + strings.Join(rows, "")}
		}
		got, err := table(shuffled).load(t, "e.csv", options{})
		must(t, err)
		want, err := table(slices.Concat(byGraph...)).load(t, "e.csv", options{})
		must(t, err)
		if spell(got) != spell(want) || got.Repeats != want.Repeats {
			t.Errorf("prefix %q: the order of the rows changed the graphs", prefix)
		}
		shuffled[20_000] = strings.TrimSuffix(shuffled[7], "1\n") + "5\n"
		if _, err := table(shuffled).load(t, "e.csv", options{}); err == nil || !strings.Contains(err.Error(), "e.csv:20002: the edge has weight 5") {
			t.Errorf("prefix %q: got %v", prefix, err)
		}
	}
}

// Shuffled rows are sorted into blocks of a few graphs each, which have their own names.
func TestManyShuffledGraphsKeepTheirOwnEdges(t *testing.T) {
	const graphs, edges = 700, 200
	var table strings.Builder
	table.WriteString("graph,source,target,weight\n")
	for v := range edges { // a path in each graph
		for g := range graphs {
			fmt.Fprintf(&table, "g%d,n%d,n%d,%d\n", g, g+v, g+v+1, 1+g+v)
		}
	}
	d, err := files{"e.csv": table.String()}.load(t, "e.csv", options{})
	must(t, err)
	for i, g := range d.Graphs {
		for v := range edges {
			if d.IDs[i] != fmt.Sprint("g", i) || g.NumEdges() != edges || g.Name(v) != fmt.Sprint("n", i+v) || g.Weight(v, v+1) != float64(1+i+v) {
				t.Fatalf("graph %s has %d edges, and node %s has the weights %v", d.IDs[i], g.NumEdges(), g.Name(v), g.Weights(v))
			}
		}
	}
}

func TestNamesInALongListKeepTheirOrderOfAppearance(t *testing.T) {
	const nodes = 20_000
	name := func(v int) string {
		if v%7 == 0 {
			return fmt.Sprint(nodes - v)
		}
		return fmt.Sprint("caf\u00e9", strings.Repeat("_", v%12), v)
	}
	var list strings.Builder
	for v := 1; v < nodes; v++ { // a binary tree, whose parents have their accents apart
		fmt.Fprintln(&list, strings.Replace(name(v/2), "\u00e9", "e\u0301", 1), name(v))
	}
	d, err := files{"g.edges": list.String()}.load(t, "g.edges", options{})
	must(t, err)
	g := d.Graphs[0]
	if g.NumNodes() != nodes || g.NumEdges() != nodes-1 {
		t.Fatalf("%d nodes and %d edges", g.NumNodes(), g.NumEdges())
	}
	for v := 1; v < nodes; v++ {
		if g.Name(v) != name(v) || int(g.Neighbors(v)[0]) != v/2 {
			t.Fatalf("node %d is %s, with the neighbours %v", v, g.Name(v), g.Neighbors(v))
		}
	}
}
