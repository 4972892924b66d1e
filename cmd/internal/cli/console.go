package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/report"
)

// A Console sends results to standard output, and notices and progress to
// standard error. It takes one call at a time, though progress may be reported
// while [Console.Out] is written to.
type Console struct {
	out, messages io.Writer
	bar           *bar // nil unless messages go to a terminal
	quiet, json   bool
}

func newConsole(out, messages *os.File) *Console {
	c := &Console{out: out, messages: messages}
	if columns, _, err := term.GetSize(int(messages.Fd())); err == nil {
		c.bar = newBar(messages, columns)
		if term.IsTerminal(int(out.Fd())) {
			c.out = aboveBar{out, c.bar}
		}
	}
	return c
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
	if c.bar != nil && !c.quiet && total > 0 {
		c.bar.set(string(stage), float64(done)/float64(total))
	}
}

func (c *Console) clearProgress() {
	if c.bar != nil {
		c.bar.clear()
	}
}
