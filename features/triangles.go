package features

import (
	"context"
	"slices"
)

// triangles holds how many triangles each edge and each node is in.
type triangles struct {
	skeleton
	upward skeleton // one arc for each edge, towards the end of higher degree
	onEdge []int32  // by arc of upward
	atNode []float64
}

// triangles follows arcs only towards higher degrees, so that hubs cost nothing
// extra and the time is at worst edges^1.5.
func (s skeleton) triangles(ctx context.Context) (triangles, error) {
	up := s.keep(func(v, u int32) bool { return s.degree(v) < s.degree(u) || s.degree(v) == s.degree(u) && v < u })
	steps := 0.0
	for _, u := range up.to {
		steps += float64(up.degree(u))
	}
	if err := checkSteps("counting triangles", steps); err != nil {
		return triangles{}, err
	}
	t := triangles{s, up, make([]int32, len(up.to)), make([]float64, s.nodes())}
	arcTo := slices.Repeat([]int32{-1}, int(s.nodes())) // from the latest node that had one
	for v := range s.nodes() {
		if (v%1024 == 0 || up.degree(v) > 64) && ctx.Err() != nil {
			return triangles{}, ctx.Err()
		}
		first := up.starts[v]
		for i, u := range up.neighbors(v) {
			arcTo[u] = first + int32(i)
		}
		for i, u := range up.neighbors(v) {
			found, onward := int32(0), t.onEdge[up.starts[u]:up.starts[u+1]]
			for j, w := range up.neighbors(u) {
				if closing := arcTo[w]; closing >= first {
					found++
					onward[j]++
					t.onEdge[closing]++
				}
			}
			t.onEdge[int(first)+i] += found
		}
	}
	t.eachEdge(func(v, u, common int32) {
		t.atNode[v] += float64(common) / 2
		t.atNode[u] += float64(common) / 2
	})
	return t, nil
}

// eachEdge visits each edge once, with the number of its ends' common neighbours.
func (t triangles) eachEdge(visit func(v, u, common int32)) {
	for v := range t.nodes() {
		for arc := t.upward.starts[v]; arc < t.upward.starts[v+1]; arc++ {
			visit(v, t.upward.to[arc], t.onEdge[arc])
		}
	}
}

// clustering returns, for each node, the share of its pairs of neighbours that are joined.
func (t triangles) clustering() []float64 {
	return t.perNode(func(v int32) float64 { return ratio(t.atNode[v], pairs(float64(t.degree(v)))) })
}

// jaccard returns, for each edge, the share of its ends' neighbours that are common to both.
func (t triangles) jaccard() []float64 {
	values := make([]float64, 0, len(t.onEdge))
	t.eachEdge(func(v, u, common int32) {
		values = append(values, float64(common)/float64(t.degree(v)+t.degree(u)-common))
	})
	return values
}
