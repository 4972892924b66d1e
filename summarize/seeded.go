package summarize

// UsesSeed reports whether the seed can change what the method of that name
// returns. If not, one run serves every seed.
func UsesSeed(name string) bool {
	switch named(name).(type) {
	case nil, SDSumm, MGC, LocalVariation:
		return false
	}
	return true
}
