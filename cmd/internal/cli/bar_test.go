package cli

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"
)

func TestBarFitsTheTerminalAndLeavesResultsWhole(t *testing.T) {
	for _, columns := range []int{10, 40, 120} {
		synctest.Test(t, func(t *testing.T) {
			var screen strings.Builder
			b := newBar(&screen, columns)
			b.set("summary_spectra", 0.5)
			time.Sleep(2 * redrawEvery)
			fmt.Fprintln(aboveBar{&screen, b}, "row")
			b.set("cleared before it is due", 1)
			b.clear()
			time.Sleep(2 * redrawEvery)

			parts := strings.Split(screen.String(), "\r")
			if len(parts) != 4 || !strings.HasPrefix(parts[1], "summary s") || parts[3] != "row\n" {
				t.Fatalf("%d columns: the screen got %q", columns, parts)
			}
			if width := utf8.RuneCountInString(parts[1]); width >= columns || parts[2] != strings.Repeat(" ", width) {
				t.Errorf("%d columns: drew %q and erased it with %q", columns, parts[1], parts[2])
			}
		})
	}
}
