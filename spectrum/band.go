package spectrum

import "slices"

// A band is a numbering of a block's rows that keeps its entries near the diagonal.
type band struct {
	positions []int32 // of each row; nil if the band would save no work
	width     int
}

// Smaller blocks are quick anyway, and larger ones too slow even as a path.
const minBandSize, maxBandSize = 200, 100_000

// narrow looks for a band, as Cuthill and McKee do: by breadth-first search from
// a row at the block's edge, such as the one that an earlier search reached last.
func (b *block) narrow() {
	n := b.size()
	if n < minBandSize || n > maxBandSize {
		return
	}
	queue, root := make([]int32, 0, n), int32(n-1)
	for range 2 {
		found := band{positions: slices.Repeat([]int32{-1}, n)}
		queue, found.positions[root] = append(queue[:0], root), 0
		for head := range n {
			columns, _ := b.row(int(queue[head]))
			for _, j := range columns {
				if found.positions[j] < 0 {
					found.positions[j], queue = int32(len(queue)), append(queue, j)
				}
			}
			found.width = max(found.width, len(queue)-1-head)
		}
		if found.cost() < b.eigenvaluesCost() {
			b.band = found
		}
		root = queue[n-1]
	}
}

func (b band) cost() cost {
	n := cost(len(b.positions))
	return n * n * (0.4*cost(b.width) + 37)
}
