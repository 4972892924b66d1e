package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/experiment"
)

// settingFlags are the flags that stand for an experiment's settings.
type settingFlags struct {
	*experiment.Settings
	command *cobra.Command
}

// addSettings gives a command the flags of some topics, but for names that it has already.
func addSettings(command *cobra.Command, topics experiment.Topic) settingFlags {
	settings := experiment.NewSettings()
	for _, f := range settings.Flags(topics) {
		if command.Flags().Lookup(f.Name) == nil {
			added := pflag.PFlagFromGoFlag(f)
			added.Shorthand = ""
			if f.Name == "method" || f.Name == "ratio" {
				added.Value = single{added.Value}
			}
			command.Flags().AddFlag(added)
		}
		if words := settingWords[f.Name]; words != nil {
			offer(command, f.Name, words...)
		}
	}
	return settingFlags{settings, command}
}

// single is a value that only compare takes a list of.
type single struct{ pflag.Value }

func (s single) Set(text string) error {
	if strings.Contains(text, ",") {
		return errors.New("this command takes one value; compare takes lists")
	}
	return s.Value.Set(text)
}

// setDefault changes the value that a flag has unless it is given.
func (f settingFlags) setDefault(name, value string) {
	if err := f.Set(name, value); err != nil {
		panic(err) // a mistake in this program, whatever the input
	}
	f.command.Flags().Lookup(name).DefValue = value
}

// graphTopics are the settings that lead from a graph to its features.
const graphTopics = experiment.Summarizing | experiment.Describing

// refuse returns a usage error if a flag of some topics was given.
func (f settingFlags) refuse(topics experiment.Topic, why string) error {
	for _, setting := range f.Flags(topics) {
		if f.command.Flags().Changed(setting.Name) {
			return cli.Usagef("--%s %s", setting.Name, why)
		}
	}
	return nil
}

func (f settingFlags) refuseForTable(source string) error {
	return f.refuse(graphTopics, "needs graphs, and "+source+" is a table of features")
}

// pipeline returns the pipeline, having checked all settings.
func (f settingFlags) pipeline() (experiment.Pipeline, error) {
	p, err := f.Pipeline()
	if err != nil {
		return p, cli.Usage(err)
	}
	f.command.Flags().Visit(func(given *pflag.Flag) {
		if unused := f.Unused(given.Name); unused != nil {
			err = cli.Usagef("--%v", unused)
		}
	})
	return p, err
}
