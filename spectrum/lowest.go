package spectrum

import (
	"context"
	"fmt"
)

// lowestBudget is the cost up to which the lowest eigenvalues come with all the others.
const lowestBudget = eigenvalueBudget

// lowest returns the block's k smallest positive eigenvalues.
func (b *block) lowest(context.Context, int) ([]float64, error) {
	return nil, fmt.Errorf("a component of %d nodes is too large for its smallest eigenvalues", b.size())
}
