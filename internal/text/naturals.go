package text

import (
	"encoding/binary"
	"math/bits"
)

// Naturals parses a block whose every line is width numbers that [Natural]
// accepts, with the separator and perhaps spaces between them. It is the quick
// way through the bulk of most large files; on anything else it returns nil.
func (b Block) Naturals(width int, separator byte) []int32 {
	in := b.Text
	if len(in) == 0 || in[0]-'0' > 9 || 2*width*b.Count > len(in) {
		return nil
	}
	out := make([]int32, width*b.Count)
	i, left := 0, width
	for k := range out {
		var n uint64
		length := 8
		if i+8 <= len(in) {
			// All eight bytes at once: find the first that is no digit, shift the
			// rest away, and add up the digits in pairs, fours and eights.
			word := binary.LittleEndian.Uint64(in[i:]) ^ 0x3030303030303030
			length = bits.TrailingZeros64((word+0x7676767676767676|word)&0x8080808080808080) >> 3
			word <<= uint(64-8*length) & 63
			word = (word * (1 + 10<<8) >> 8) & 0x00ff00ff00ff00ff
			word = (word * (1 + 100<<16) >> 16) & 0x0000ffff0000ffff
			n = word * (1 + 10000<<32) >> 32
		}
		if length == 8 {
			for n, length = 0, 0; in[i+length]-'0' <= 9; length++ {
				n = 10*n + uint64(in[i+length]-'0')
			}
		}
		if uint(length-1) >= 9 || in[i] == '0' && length > 1 {
			return nil
		}
		out[k] = int32(n)
		i += length
		want := separator
		if left--; left == 0 {
			left, want = width, '\n'
			if in[i] == '\r' {
				i++
			}
		}
		if in[i] != want {
			return nil
		}
		for i++; i < len(in) && in[i] == ' '; {
			i++
		}
	}
	return out
}
