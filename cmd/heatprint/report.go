package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/report"
)

// reportMark is in every page that package report writes.
const reportMark = "<footer>Made by heatprint"

func reportCommand(console *cli.Console) *cobra.Command {
	var output reportFlags
	command := &cobra.Command{
		Use:   "report DIR",
		Short: "Draw the results of a sweep",
		Long: `Writes DIR/report.html, one page that works offline, and the same plots and tables
for papers in DIR/figures. The sweep may be unfinished, or still running.`,
		Example: `  heatprint report results
  heatprint report results -o study.html --figures paper/figures`,
		Args: cli.Arguments("DIR"),
	}
	command.Flags().StringVarP(&output.page, "output", "o", "", "write the page to `FILE`.html (default DIR/report.html)")
	command.Flags().StringVar(&output.figures, "figures", "", figuresHelp+" (default DIR/figures)")

	command.RunE = func(command *cobra.Command, args []string) error {
		ctx, dir := command.Context(), args[0]
		results, err := experiment.ReadResults(ctx, dir)
		if err != nil {
			return err
		}
		if output.page == "" {
			output.page = filepath.Join(dir, "report.html")
			if old, err := os.ReadFile(output.page); err == nil && !bytes.Contains(old, []byte(reportMark)) {
				return fmt.Errorf("%s is not a report of heatprint's; move it, or name a page with -o", output.page)
			}
		}
		output.figures = cmp.Or(output.figures, filepath.Join(dir, "figures"))
		if err := output.check(); err != nil {
			return err
		}
		whole, err := filepath.Abs(dir)
		if err != nil {
			return err
		}
		if err := output.writePage(ctx, report.NewPage("Sweep: "+filepath.Base(whole), results)); err != nil {
			return err
		}
		_, err = fmt.Fprintf(console.Out(), "Wrote %s, and its plots and tables in %s.\n", output.page, output.figures)
		return err
	}
	return command
}
