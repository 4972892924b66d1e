package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/internal/text"
	"github.com/heatprint/heatprint/report"
)

// drawFlags say which graph to draw beside its summary, and where.
type drawFlags struct {
	path, id string
	format   report.Format // or html
	position int
}

func (f *drawFlags) register(command *cobra.Command) {
	command.Flags().StringVar(&f.path, "draw", "", "draw a graph beside its summary, in `FILE`.svg, .pdf, .png or .html")
	command.Flags().StringVar(&f.id, "draw-graph", "", "draw the graph with this `ID` (default: the first)")
	command.PreRunE = func(*cobra.Command, []string) error {
		f.format = report.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(f.path), ".")))
		switch {
		case f.path == "" && f.id != "":
			return cli.Usagef("--draw-graph needs --draw FILE")
		case f.path == "":
			return nil
		case f.format != "html" && !slices.Contains(report.Formats(), f.format):
			return cli.Usagef("--draw takes a file whose name ends in .svg, .pdf, .png or .html, not %q", f.path)
		}
		return checkFolderOf(f.path)
	}
}

// choose finds the graph, so that one that cannot be drawn is refused before any work.
func (f *drawFlags) choose(data *dataset.Dataset) error {
	if f.path == "" {
		return nil
	}
	if f.id != "" {
		if f.position = slices.Index(data.IDs, f.id); f.position < 0 {
			return fmt.Errorf("there is no graph %s to draw; the first is %s", text.Quote(f.id), text.Quote(data.IDs[0]))
		}
	}
	if err := report.CheckDrawable(data.Graphs[f.position]); err != nil {
		return fmt.Errorf("graph %s: %w; --draw-graph chooses another", text.Quote(data.IDs[f.position]), err)
	}
	return nil
}

func (f *drawFlags) write(ctx context.Context, data *dataset.Dataset, s *experiment.Summaries) error {
	if f.path == "" {
		return nil
	}
	figure, err := report.Drawing(ctx, data.Graphs[f.position], s.Groups[f.position])
	if err != nil {
		return err
	}
	if f.format != "html" {
		return atomicfile.Write(f.path, func(w io.Writer) error { return figure.Write(w, f.format) })
	}
	page := report.Page{
		Title:    fmt.Sprintf("%s, graph %s: %s at ratio %v", data.Name, data.IDs[f.position], s.Method, s.Ratio),
		Sections: []report.Section{{Figures: []report.Figure{*figure}}},
	}
	return atomicfile.Write(f.path, page.WriteHTML)
}
