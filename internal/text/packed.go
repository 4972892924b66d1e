package text

import (
	"errors"
	"math"
	"strings"
)

// Packed is a list of strings in one piece of memory. Each costs 4 bytes beside
// its text, and no pointer for the collector to follow.
type Packed struct {
	text string
	ends []uint32
}

// Pack copies a list.
func Pack(list []string) (Packed, error) {
	if len(list) == 0 {
		return Packed{}, nil
	}
	ends, size := make([]uint32, len(list)), uint64(0)
	for i, s := range list {
		size += uint64(len(s))
		ends[i] = uint32(size)
	}
	if size > math.MaxUint32 {
		return Packed{}, errors.New("the names pass the limit of 4 GiB")
	}
	return Packed{strings.Join(list, ""), ends}, nil
}

// Len returns the number of strings.
func (p Packed) Len() int { return len(p.ends) }

// At returns string i.
func (p Packed) At(i int) string {
	if i == 0 {
		return p.text[:p.ends[0]]
	}
	return p.text[p.ends[i-1]:p.ends[i]]
}
