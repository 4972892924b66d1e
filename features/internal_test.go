package features

// EachAxis shows the propagation kernel's grids to its naive twin.
func EachAxis(attributes, level, grid int, visit func(attribute int, cells, offset float64)) {
	for _, a := range gridAxes(attributes, level, grid) {
		visit(a.attribute, a.cells, a.offset)
	}
}
