package summarize

import (
	"slices"

	"github.com/heatprint/heatprint/graph"
)

// A history lists merges in order. Each names one node from each of two
// different groups, so any prefix of it is a partition.
type history [][2]int32

// cut returns the partition of n nodes after the first n - size merges, or
// after all of them if there are fewer.
func (h history) cut(n, size int) graph.Partition {
	parent := identity(n)
	root := func(v int32) int32 {
		for parent[v] != v {
			parent[v] = parent[parent[v]]
			v = parent[v]
		}
		return v
	}
	for _, merge := range h[:min(n-size, len(h))] {
		a, b := root(merge[0]), root(merge[1])
		parent[max(a, b)] = min(a, b)
	}
	// A parent is lower than its child, and so has its number by the child's turn.
	groups := int32(0)
	for v, p := range parent {
		if int(p) == v {
			parent[v] = groups
			groups++
		} else {
			parent[v] = parent[p]
		}
	}
	return parent
}

// extend adds merges between the groups of p, which is where h ends.
func (h history) extend(p graph.Partition, more history) history {
	member := make([]int32, len(p))
	for v, group := range p {
		member[group] = int32(v)
	}
	h = slices.Grow(h, len(more))
	for _, merge := range more {
		h = append(h, [2]int32{member[merge[0]], member[merge[1]]})
	}
	return h
}

func identity(n int) graph.Partition {
	p := scattered[int32](n)
	for v := range p {
		p[v] = int32(v)
	}
	return p
}

// renumber numbers the groups, which are below len(p), in the order of their
// lowest nodes and without gaps. It returns how many there are.
func renumber(p graph.Partition) int {
	number := make([]int32, len(p))
	count := int32(0)
	for v, group := range p {
		if number[group] == 0 {
			count++
			number[group] = count
		}
		p[v] = number[group] - 1
	}
	return int(count)
}

// compose replaces each group in p by its own group in next.
func compose(p, next graph.Partition) graph.Partition {
	for v, group := range p {
		p[v] = next[group]
	}
	return p
}
