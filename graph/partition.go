package graph

import (
	"fmt"
	"slices"
)

// A Partition gives each node's group. Groups are numbered from 0 without gaps.
type Partition []int32

// NumGroups returns the number of groups.
func (p Partition) NumGroups() int {
	if len(p) == 0 {
		return 0
	}
	return int(slices.Max(p)) + 1
}

// Members returns the nodes of each group, in rising order.
func (p Partition) Members() [][]int32 {
	members := make([][]int32, p.NumGroups())
	starts := make([]int32, len(members)+1)
	for _, group := range p {
		starts[group+1]++
	}
	accumulate(starts)
	nodes := make([]int32, len(p))
	for group := range members {
		members[group] = nodes[starts[group]:starts[group]:starts[group+1]]
	}
	for v, group := range p {
		members[group] = append(members[group], int32(v))
	}
	return members
}

// Components partitions the nodes into connected components, numbered in the
// order of their lowest nodes.
func (g *Graph) Components() Partition {
	component := Partition(slices.Repeat([]int32{-1}, g.NumNodes()))
	queue := make([]int32, 0, len(component))
	count := int32(0)
	for root := range component {
		if component[root] >= 0 {
			continue
		}
		component[root] = count
		queue = append(queue[:0], int32(root))
		for head := 0; head < len(queue); head++ {
			for _, v := range g.Neighbors(int(queue[head])) {
				if component[v] < 0 {
					component[v] = count
					queue = append(queue, v)
				}
			}
		}
		count++
	}
	return component
}

// Contract returns the summary P A Pᵀ, which has one node for each group.
//
// An edge inside a group adds twice its weight to the group's self-loop, so a
// group's degree is the sum of its members' degrees. Sizes and label counts
// add up too, and attributes are averaged over the original nodes.
func (g *Graph) Contract(p Partition) (*Graph, error) {
	if len(p) != g.NumNodes() {
		return nil, fmt.Errorf("the partition covers %d nodes, and the graph has %d", len(p), g.NumNodes())
	}
	if v := slices.IndexFunc(p, func(group int32) bool { return group < 0 || int(group) >= len(p) }); v >= 0 {
		return nil, fmt.Errorf("node %d is in group %d, which is out of range", v, p[v])
	}
	groups := p.Members()
	b := Builder{from: make([]int32, 0, g.edges), to: make([]int32, 0, g.edges)}
	weightTo := make([]float64, len(groups))
	mean := make([]float64, g.dimensions)
	var reached []int32
	for group, members := range groups {
		if len(members) == 0 {
			return nil, fmt.Errorf("group %d of the partition is empty", group)
		}
		// Each pair of groups is summed once, so that rounding cannot break symmetry.
		for _, u := range members {
			weights := g.Weights(int(u))
			for i, v := range g.Neighbors(int(u)) {
				if other := p[v]; int(other) >= group {
					if weightTo[other] == 0 {
						reached = append(reached, other)
					}
					weightTo[other] += weights.At(i)
				}
			}
		}
		for _, other := range reached {
			b.AddWeightedEdge(group, int(other), weightTo[other])
			weightTo[other] = 0
		}
		reached = reached[:0]
		g.mergeNodeData(&b, group, members, mean)
	}
	return b.Build()
}

// mergeNodeData gives a group what its members carry. mean is scratch space.
func (g *Graph) mergeNodeData(b *Builder, group int, members []int32, mean []float64) {
	size := 0
	for _, v := range members {
		size += g.Size(int(v))
	}
	clear(mean)
	for _, v := range members {
		for _, label := range g.Labels(int(v)) {
			b.AddLabelCount(group, label)
		}
		share := float64(g.Size(int(v))) / float64(size)
		for i, x := range g.Attributes(int(v)) {
			mean[i] += share * x
		}
	}
	b.SetSize(group, size)
	b.SetAttributes(group, mean)
}
