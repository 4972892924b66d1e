package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/report"
)

// A Console sends results to standard output, and notices and progress to
// standard error. It takes one call at a time.
type Console struct {
	out, messages io.Writer
	terminal      bool
	quiet, json   bool

	drawn    int // the width of the progress bar on screen
	nextDraw time.Time
}

const redrawEvery = 80 * time.Millisecond

func newConsole(out, messages *os.File) *Console {
	return &Console{out: out, messages: messages, terminal: term.IsTerminal(int(messages.Fd())), nextDraw: time.Now().Add(redrawEvery)}
}

// OfferJSON gives a command the flag --json, which [Console.Result] obeys.
func (c *Console) OfferJSON(command *cobra.Command) {
	command.Flags().BoolVar(&c.json, "json", false, "print the result as JSON")
}

// Result prints value under --json, and otherwise the tables.
func (c *Console) Result(value any, tables ...report.Table) error {
	out := c.Out()
	if c.json {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	for _, table := range tables {
		if err := table.WriteText(out); err != nil {
			return err
		}
	}
	return nil
}

// Out returns standard output, with the progress bar out of the way.
func (c *Console) Out() io.Writer {
	c.clearProgress()
	return c.out
}

// Notice tells the user of things that they might not expect.
func (c *Console) Notice(notices ...string) {
	for _, notice := range notices {
		if !c.quiet {
			c.clearProgress()
			fmt.Fprintln(c.messages, "notice:", notice)
		}
	}
}

// Bar returns a callback that draws the progress of some work on a terminal.
func (c *Console) Bar(work string) func(done, total int) {
	return func(done, total int) { c.Progress(experiment.Stage(work), done, total) }
}

// Progress draws the progress of a stage on a terminal.
func (c *Console) Progress(stage experiment.Stage, done, total int) {
	if !c.terminal || c.quiet || total <= 0 || time.Now().Before(c.nextDraw) {
		return
	}
	const width = 30
	share := min(float64(done)/float64(total), 1)
	filled := int(share * width)
	line := fmt.Sprintf("%-17s %s%s %3.0f%%", strings.ReplaceAll(string(stage), "_", " "),
		strings.Repeat("█", filled), strings.Repeat("░", width-filled), 100*share)
	fmt.Fprintf(c.messages, "\r%-*s", c.drawn, line)
	c.drawn, c.nextDraw = max(c.drawn, len([]rune(line))), time.Now().Add(redrawEvery)
}

func (c *Console) clearProgress() {
	if c.drawn > 0 {
		fmt.Fprintf(c.messages, "\r%*s\r", c.drawn, "")
		c.drawn = 0
	}
}
