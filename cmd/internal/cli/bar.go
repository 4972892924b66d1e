package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	redrawEvery = 80 * time.Millisecond
	barWidth    = 53
	barCaptions = 23 // the columns of the work's name and the percentage
)

// A bar shows progress on the last line of a terminal. It is drawn a moment
// after a change, so quick work shows none. It is safe for concurrent use.
type bar struct {
	screen io.Writer
	width  int

	mu             sync.Mutex
	work           string
	share          float64
	pending, drawn bool
}

// newBar returns a bar for a terminal of so many columns, or 0 if that is
// unknown. It keeps off the last column, since a wrapped line cannot be redrawn.
func newBar(screen io.Writer, columns int) *bar {
	return &bar{screen: screen, width: min(cmp.Or(columns, 80)-1, barWidth)}
}

func (b *bar) set(work string, share float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.work, b.share = work, min(share, 1); !b.pending {
		b.pending = true
		time.AfterFunc(redrawEvery, b.draw)
	}
}

func (b *bar) draw() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.pending {
		return
	}
	cells := max(b.width-barCaptions, 0)
	filled := int(b.share * float64(cells))
	line := fmt.Sprintf("%-17s %s%s %3.0f%%", strings.ReplaceAll(b.work, "_", " "),
		strings.Repeat("█", filled), strings.Repeat("░", cells-filled), 100*b.share)
	fmt.Fprintf(b.screen, "\r%.*s", b.width, line)
	b.pending, b.drawn = false, true
}

// clear takes the bar off the screen until it is next set.
func (b *bar) clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.pending = false
	b.erase()
}

func (b *bar) erase() {
	if b.drawn {
		fmt.Fprintf(b.screen, "\r%*s\r", b.width, "")
		b.drawn = false
	}
}

// aboveBar writes whole lines to the terminal that a bar is on.
type aboveBar struct {
	out io.Writer
	bar *bar
}

func (a aboveBar) Write(lines []byte) (int, error) {
	a.bar.mu.Lock()
	defer a.bar.mu.Unlock()
	a.bar.erase()
	return a.out.Write(lines)
}
