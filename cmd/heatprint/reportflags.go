package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/report"
)

const figuresHelp = "write each plot as SVG, PDF and PNG, and each table as Markdown and LaTeX, into `FOLDER`"

// reportFlags say where to write a report.
type reportFlags struct{ page, figures string }

func (f *reportFlags) register(command *cobra.Command) {
	command.Flags().StringVar(&f.page, "report", "", "write a page of plots to `FILE`.html")
	command.Flags().StringVar(&f.figures, "figures", "", figuresHelp)
	command.PreRunE = func(*cobra.Command, []string) error { return f.check() }
}

// check refuses, before any work, a report that could not be written or would replace data.
func (f *reportFlags) check() error {
	if _, err := os.ReadDir(f.figures); f.figures != "" && err != nil && !errors.Is(err, fs.ErrNotExist) {
		return cli.Usagef("--figures needs a folder: %w", err)
	}
	if f.page == "" {
		return nil
	}
	if extension := strings.ToLower(filepath.Ext(f.page)); extension != ".html" && extension != ".htm" {
		return cli.Usagef("a report is a page, so its name must end in .html, unlike %q", f.page)
	}
	return checkFolderOf(f.page)
}

// write writes the report of a command's result, if the flags ask for one.
func (f *reportFlags) write(command *cobra.Command, name string, results func(context.Context) (*experiment.Results, error)) error {
	if *f == (reportFlags{}) {
		return nil
	}
	r, err := results(command.Context())
	if err != nil {
		return err
	}
	page := report.NewPage(fmt.Sprintf("heatprint %s: %s", command.Name(), name), r)

	// A page gets passed around, so it names settings but no folder.
	var given []string
	for _, setting := range experiment.NewSettings().Flags(experiment.AllTopics) {
		if flag := command.Flags().Lookup(setting.Name); flag != nil && flag.Changed {
			value := flag.Value.String()
			if placeholder, _ := pflag.UnquoteUsage(flag); placeholder == "FILE" {
				value = filepath.Base(value)
			} else if list, ok := flag.Value.(pflag.SliceValue); ok {
				value = strings.Join(list.GetSlice(), ",")
			}
			given = append(given, flag.Name+"="+value)
		}
	}
	page.Notes = append(page.Notes, "Settings: "+cmp.Or(strings.Join(given, " "), "the defaults")+".")
	return f.writePage(command.Context(), page)
}

func (f *reportFlags) writePage(ctx context.Context, page *report.Page) error {
	if f.page != "" {
		if err := atomicfile.Write(f.page, page.WriteHTML); err != nil {
			return err
		}
	}
	if f.figures == "" {
		return nil
	}
	return page.WriteFiles(ctx, f.figures)
}
